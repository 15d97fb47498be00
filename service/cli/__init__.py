"""The `rami` command."""
