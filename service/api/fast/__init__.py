"""Where Rami reaches into Flask or remembers its work, for speed. Each file gives its gain."""
