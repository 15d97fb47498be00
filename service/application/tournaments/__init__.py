"""The use cases of tournaments, and the glue between a tournament's log and its games' logs."""
