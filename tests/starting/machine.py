"""What the tests of starting share."""

from tests.clients import play_to_the_end


def write_program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def play_a_bot(client):
    """Play a whole game, which takes the store, the API and a worker. Returns who, and the game."""
    player = client.player()
    game = player.create(2, bots=["normal"], options={"bot_delay_ms": 0})
    game = play_to_the_end(game, player)
    assert game["result"]["reason"] in ("points", "stalemate")
    return player, game
