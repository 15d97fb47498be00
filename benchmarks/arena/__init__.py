"""Bots against bots on the pure engine. Run `python -m benchmarks.arena --help`."""
