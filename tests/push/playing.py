"""Moves and streams for the tests of push."""

import json


def step(game, *players):
    """Make the next move of a game under `declare: manual`, which never ends that way."""
    player = players[game["turn"]["seat"]]
    if game["turn"]["phase"] == "draw":
        return player.move(game, "draw", pile="stock").ok
    return player.move(game, "discard", card=player.game(game)["you"]["drawn"]).ok


def versions(events):
    return [event["version"] for event in events]


class Tap:
    """A stream of the in-process service, read one write at a time."""

    def __init__(self, rami, viewer, game, query="", **headers):
        path = f"/v1/games/{game['id']}/stream{query}"
        self.response = rami.app.test_client().get(path, headers=viewer.auth | headers)
        assert self.response.status_code == 200, self.response.text
        self._writes = iter(self.response.response)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()

    def text(self):
        """`None` once the stream has ended."""
        written = next(self._writes, None)
        return written and written.decode()

    def documents(self):
        lines = self.text().split("\n")
        return [json.loads(line[6:]) for line in lines if line.startswith("data: ")]
