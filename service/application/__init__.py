"""The use cases: one named function for each thing that a caller can ask. `wiring` builds them."""
