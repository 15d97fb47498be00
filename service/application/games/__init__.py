"""Playing and reading one game."""
