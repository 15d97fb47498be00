class StartupError(Exception):
    """Rami cannot start. The message is one line, and says what to do."""
