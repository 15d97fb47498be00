"""Players' statistics, over the games that are in Redis. See `count_game.lua`."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from redis import Redis

from service.store import keys
from service.store.client.freeing import write_even_if_full
from service.store.client.script_batch import BatchedScript
from service.times import Millis

COUNTS = ("games", "wins", "rounds", "rounds_won")

#: By level, by whom the games were against, and by one of `COUNTS`.
Totals = Counter[tuple[int, str, str]]

_COUNT = BatchedScript("count_game")


class Tally(NamedTuple):
    """What one game adds to one player's statistics."""

    level: int
    #: `people`, or a bot's difficulty.
    against: str
    wins: int
    rounds: int
    rounds_won: int

    def __str__(self) -> str:
        return " ".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> "Tally":
        level, against, *counts = text.split()
        return cls(int(level), against, *map(int, counts))


class Counted(NamedTuple):
    totals: Totals
    #: By game, the part of the totals that the archive may have counted too.
    moving: dict[str, Tally]


class PlayerStats:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def count(self, game_id: str, tallies: dict[str, Tally]) -> None:
        runs = ((_keys(id), ("count", game_id, str(tally))) for id, tally in tallies.items())
        _COUNT.run_each(self._redis, runs)

    def mark_as_moving(self, seats: Iterable[tuple[str, str]]) -> None:
        """Each seat is a player's id and a game's."""
        self._change("mark as moving", seats)

    def uncount(self, seats: Iterable[tuple[str, str]]) -> None:
        self._change("uncount", seats)

    def of(self, player_id: str) -> Counted:
        stored: Any = self._redis.hgetall(keys.stats(player_id))
        counted = Counted(Counter(), {})
        for field, value in stored.items():
            match field.decode().split():
                case "moving", game_id:
                    counted.moving[game_id] = Tally.parse(value.decode())
                case level, against, name:
                    counted.totals[int(level), against, name] = int(value)
        return counted

    def note_erased(self, player_id: str, now: Millis) -> None:
        """Until `settle_erased`, the archive may hold statistics of theirs."""
        write_even_if_full(self._redis, "ZADD", keys.ERASED, now, player_id)

    def erased(self, by: Millis, limit: int) -> list[str]:
        found: Any = self._redis.zrangebyscore(keys.ERASED, "-inf", by, 0, limit)
        return [player_id.decode() for player_id in found]

    def settle_erased(self, player_ids: Iterable[str]) -> None:
        self._redis.zrem(keys.ERASED, *player_ids)

    def sweep(self, tally_of: Callable[[str, str], Tally | None]) -> None:
        """Keep the games for which `tally_of(player, game)` agrees, and add them up again."""
        for key_of in (keys.counted, keys.stats):
            for key in self._redis.scan_iter(match=key_of("*"), count=1000):
                self._sweep_player(keys.tag_of(key.decode(errors="replace")), tally_of)

    def _sweep_player(self, player_id: str, tally_of: Callable[[str, str], Tally | None]) -> None:
        player, totals, counted = _keys(player_id)
        for key in (totals, counted):
            if self._redis.type(key) not in (b"hash", b"none") or not self._redis.exists(player):
                self._redis.delete(key)
        for game_id, stored in self._redis.hscan_iter(counted, count=1000):
            tally = tally_of(player_id, game_id.decode(errors="replace"))
            if tally is None or str(tally).encode() != stored:
                self._redis.hdel(counted, game_id)
        self._change("add up again", [(player_id, "")])

    def _change(self, action: str, seats: Iterable[tuple[str, str]]) -> None:
        _COUNT.run_each(self._redis, ((_keys(id), (action, game_id)) for id, game_id in seats))


def _keys(player_id: str) -> list[str]:
    return [keys.player(player_id), keys.stats(player_id), keys.counted(player_id)]
