"""What the processes share about themselves and about the store."""
