"""Making tables and taking seats."""
