"""What becomes of an ended game or tournament: it is archived, and may be deleted."""
