"""The Rami server."""
