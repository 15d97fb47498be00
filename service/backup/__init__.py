"""A copy of the store, the archive and the signing keys. `docs/backup.md` has its format."""
