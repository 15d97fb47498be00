"""Signed exports and ledgers, and how anyone checks them with no server."""
