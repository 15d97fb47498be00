"""The event store, and what is written with its logs or about them."""
