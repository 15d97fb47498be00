"""What becomes of an ended game: it is archived, and may be deleted."""
