"""The results and ledgers that store formats 1 and 2 kept in Redis, for the upgrade to read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

import msgspec
from redis import Redis

from service.audit.ledger import LedgerEntry
from service.store import keys
from service.store.client.connection import pipeline
from service.times import Millis

_PAGE = 500
_OBSOLETE = (
    *("rami:{*}:games:*:ended:?", "rami:{*}:results*", "rami:{*}:stats", "rami:{*}:counted"),
    *("rami:{*}:ledger:entries", "rami:{*}:ledger:index", "rami:{*}:ledger:queue", "rami:erased"),
    "rami:{*}:tournaments:ended",
)


class Format2:
    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis

    def latest_time(self, portal_id: str) -> Millis:
        """No results cursor and no ledger checkpoint that the portal holds is dated after this."""
        results = _results(portal_id)
        cursors = [score for _, score in self._redis.zrange(results, -1, -1, withscores=True)]
        cursors.append(int(self._redis.get(f"{results}:removed") or 0))
        signed_at = int(self._redis.hget(keys.ledger(portal_id, "head"), "time") or 0)
        return max(int(max(cursors)) // 1000 + 1, signed_at)

    def results(self, portal_id: str) -> Iterator[str]:
        return (game_id for game_id, _ in self._in_order(_results(portal_id)))

    def cursors(self, portal_id: str, game_ids: Sequence[str]) -> dict[str, int]:
        scores = self._redis.zmscore(_results(portal_id), game_ids)
        return {id: int(score) for id, score in zip(game_ids, scores, strict=True) if score}

    def ledger(self, portal_id: str) -> Iterator[LedgerEntry]:
        """The entries that were not yet archived, and then those that were not yet hashed."""
        key, start = keys.ledger(portal_id, "entries"), "-"
        while rows := self._redis.xrange(key, start, "+", _PAGE):
            yield from (msgspec.json.decode(row[b"entry"], type=LedgerEntry) for _, row in rows)
            start = f"({rows[-1][0].decode()}"
        for note, at in self._in_order(keys.ledger(portal_id, "queue")):
            game_id, game_hash, cause = note.split(" ")
            yield LedgerEntry(0, at, game_id, game_hash, cause or None)

    def restore_ledgers(self, lines: Iterable[bytes]) -> None:
        """From the files that backup format 1 had for them."""
        for line in map(msgspec.json.decode, lines):
            portal_id, pipe = line["portal_id"], pipeline(self._redis)
            piece = line.get("piece") or {"notes": [line["note"]]}
            for at, game_id, game_hash, cause in piece.get("notes", ()):
                note = f"{game_id} {game_hash} {cause or ''}"
                pipe.zadd(keys.ledger(portal_id, "queue"), {note: at}, nx=True)
            for entry in piece.get("entries", ()):
                stored = {"entry": msgspec.json.encode(entry)}
                pipe.xadd(keys.ledger(portal_id, "entries"), stored, f"{entry[0]}-0")
            if head := piece.get("head"):
                pipe.hset(keys.ledger(portal_id, "head"), mapping=head)
            pipe.execute()

    def remove(self) -> Iterator[None]:
        for pattern in _OBSOLETE:
            for key in self._redis.scan_iter(match=pattern, count=1000):
                self._redis.unlink(key)
                yield

    def _in_order(self, key: str) -> Iterator[tuple[str, int]]:
        for first in count(step=_PAGE):
            if not (rows := self._redis.zrange(key, first, first + _PAGE - 1, withscores=True)):
                return
            yield from ((member.decode(), int(score)) for member, score in rows)


def _results(portal_id: str) -> str:
    return f"rami:{{{portal_id}}}:results"
