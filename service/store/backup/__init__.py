"""The store's side of a backup and a restore."""
