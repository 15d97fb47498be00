"""Play while everything is killed, then check that nothing was lost."""
