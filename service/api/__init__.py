"""The HTTP API. It translates requests and answers, and decides nothing about a game."""
