"""What one caller can do to the others: `python -m benchmarks.neighbours --help`."""
