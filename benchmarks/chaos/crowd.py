"""A portal's players, who play game after game and write down all that they are told."""

import random
import threading
import time
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from benchmarks.chaos.caller import Caller, GaveUp
from tests.clients import sensible_move


class Kind(NamedTuple):
    players: int
    #: Of the players, how many never move, so that their clock must.
    sleepers: int
    bots: list[str]
    turn_seconds: int


KINDS = [
    Kind(players=2, sleepers=0, bots=[], turn_seconds=0),
    Kind(players=1, sleepers=0, bots=["normal"], turn_seconds=0),
    Kind(players=2, sleepers=1, bots=[], turn_seconds=1),
    Kind(players=1, sleepers=0, bots=["easy", "normal"], turn_seconds=2),
]
_THINK_SECONDS = 0.05


class Move(NamedTuple):
    """A move that was acknowledged, with the version and hash that it was answered with."""

    seat: int
    #: The pile drawn from, or the card discarded.
    choice: str
    version: int
    hash: str


@dataclass
class Record:
    id: str
    moves: list[Move] = field(default_factory=list)
    streamed: list[dict] = field(default_factory=list)


class Crowd:
    def __init__(self, urls, portal_key, seed, tables=8):
        self.portal_key = portal_key
        self.records = []
        #: Answers that a sound server never gives.
        self.surprises = []
        self.repeats = 0
        self._seed = seed
        self._has_sleepers = any(kind.sleepers for kind in KINDS[:tables])
        self._first_nap = threading.Event()
        self._last_game, self._giving_up = threading.Event(), threading.Event()
        self.caller = Caller(urls, self._giving_up)
        self._tables = [self._thread(self._keep_playing, table) for table in range(tables)]

    def __enter__(self):
        for table in self._tables:
            table.start()
        return self

    def __exit__(self, *_):
        self._giving_up.set()

    @property
    def moves(self):
        return sum(len(record.moves) for record in self.records)

    def wait_for_a_young_timed_game(self, patience=90):
        """Until a sleeper's first turn opens. That game is then several timeouts from its end."""
        self._first_nap.clear()
        assert not self._has_sleepers or self._first_nap.wait(patience), "No timed game began"

    def finish(self, seconds):
        """Let the games in hand end, for at most this long."""
        self._last_game.set()
        deadline = time.monotonic() + seconds
        for table in self._tables:
            table.join(max(0, deadline - time.monotonic()))

    def _thread(self, work, *args):
        def run():
            try:
                work(*args)
            except GaveUp:
                pass
            except Exception as error:
                self.surprises.append(repr(error))

        return threading.Thread(target=run, daemon=True)

    def _keep_playing(self, table):
        chance, kind = random.Random(f"{self._seed} {table}"), KINDS[table % len(KINDS)]
        players = [
            self._post({"name": "Léa", "external_id": f"{table}-{seat}"}, "/v1/players")
            for seat in range(kind.players)
        ]
        for number in count():
            setup = {
                "level": chance.choice([1, 2]),
                "players": kind.players + len(kind.bots),
                "player_ids": [player["id"] for player in players],
                "bots": kind.bots,
                "options": {"turn_seconds": kind.turn_seconds, "bot_delay_ms": 20},
            }
            record = Record(self._post(setup, "/v1/games", key=f"{table}-{number}")["id"])
            self.records.append(record)
            tokens = [player["token"] for player in players[: kind.players - kind.sleepers]]
            stream = self._thread(self.caller.follow, tokens[0], record.id, record.streamed)
            stream.start()
            self._play(record, tokens, chance, timed=kind.turn_seconds > 0)
            stream.join()
            if self._last_game.is_set():
                return

    def _post(self, body, path, key=None):
        return self.caller.call(self.portal_key, "POST", path, body, key).ok

    def _play(self, record, tokens, chance, timed):
        path, caller, keys, earlier = f"/v1/games/{record.id}", self.caller, count(), {}
        game = caller.get(tokens[0], path)
        while game["status"] != "ended":
            seat = game["turn"]["seat"]
            if seat >= len(tokens):
                if game["seats"][seat]["kind"] == "human" and game["turn"]["number"] <= 2:
                    self._first_nap.set()
                news = caller.call(
                    tokens[0], "GET", f"{path}/events?after={game['version']}&wait=5"
                )
                assert news.status == 200 or self._was_taken_back(game), news.text
                game = caller.get(tokens[0], path)
            elif seat != game["you"]["seat"]:
                game = caller.get(tokens[seat], path)
            else:
                time.sleep(chance.uniform(0, _THINK_SECONDS))
                name, body = sensible_move(game)
                if (seat, name) in earlier and chance.random() < 0.2:
                    self._repeat(*earlier[seat, name])
                # No `expected_version`: only the key stands between a retry and a second move.
                request = tokens[seat], "POST", f"{path}/{name}", body, f"move-{next(keys)}"
                answer = caller.call(*request)
                # At a timed table, the clock may have been quicker.
                if answer.status == 409 and (timed or self._was_taken_back(game)):
                    game = caller.get(tokens[0], path)
                    continue
                game = answer.ok
                earlier[seat, name] = request, game["hash"]
                record.moves.append(Move(seat, *body.values(), game["version"], game["hash"]))

    def _was_taken_back(self, game):
        """A GET can show a bot's turn that no replica has yet, and that a failover then loses."""
        events = self.caller.get(self.portal_key, f"/v1/games/{game['id']}/events")["items"]
        return game["hash"] not in [event["hash"] for event in events]

    def _repeat(self, request, first_hash):
        """A copy of an old request turns up, just when such a move would be legal again."""
        assert self.caller.call(*request).ok["hash"] == first_hash, "A repeat got a new answer"
        self.repeats += 1
