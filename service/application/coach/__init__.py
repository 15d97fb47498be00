"""The coach's use cases: the review of a game, and a player's progress."""
