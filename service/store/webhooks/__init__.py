"""What each portal is owed, and what has been delivered."""
