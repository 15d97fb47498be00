"""Keys as plain records, and back. Redis's own DUMP does not load in other servers or versions."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from more_itertools import chunked
from msgspec import Struct
from redis import Redis

from service.runtime.settings import StartupError
from service.store.client.connection import pipeline
from service.store.client.script_batch import BatchedScript
from service.times import Millis

#: A larger hash or sorted set becomes several records.
_MEMBERS_PER_RECORD = 500

_ADD_ENTRIES = BatchedScript("add_entries")


class Record(Struct, frozen=True, omit_defaults=True):
    """A key, or some of its members. Each character of a text stands for one byte (Latin-1)."""

    key: str
    type: str
    #: A `string`'s text, a `hash`'s fields, a `zset`'s scores, or a `stream`'s entries by id.
    value: str | dict[str, Any]
    expires_at: Millis | None = None


def scan(redis: Redis, pattern: str = "rami:*") -> Iterator[str]:
    """Every key that exists from start to end, in no order, and perhaps some twice."""
    return map(_text, redis.scan_iter(match=pattern, count=1000))


def read(redis: Redis, keys: Sequence[str]) -> Iterator[Record]:
    """A key that has gone gives no record. One that is changing may repeat a member."""
    pipe = pipeline(redis)
    for key in keys:
        pipe.type(_raw(key)).pexpiretime(_raw(key))
    answers = pipe.execute()
    described = zip(keys, map(_text, answers[::2]), answers[1::2], strict=True)
    found = [(key, type, expiry) for key, type, expiry in described if type != "none"]
    pipe = pipeline(redis)
    for key, type, _ in found:
        _ask(pipe, key, type)
    for (key, type, expiry), answer in zip(found, pipe.execute(), strict=True):
        for value in _values(redis, key, type, answer):
            yield Record(key, type, value, expiry if expiry > 0 else None)


def write(redis: Redis, records: Sequence[Record]) -> None:
    pipe = pipeline(redis)
    for record in records:
        key, value = _raw(record.key), record.value
        if isinstance(value, str):
            pipe.set(key, _raw(value))
        elif record.type == "hash":
            pipe.hset(key, mapping={_raw(name): _raw(text) for name, text in value.items()})
        elif record.type == "zset":
            pipe.zadd(key, {_raw(member): score for member, score in value.items()})
        else:
            for entries in chunked(value.items(), _MEMBERS_PER_RECORD):
                _ADD_ENTRIES.add_to(pipe, [key], _arguments_for(entries))
        if record.expires_at:
            pipe.pexpireat(key, record.expires_at)
    pipe.execute()


def _arguments_for(entries: Sequence[tuple[str, dict[str, str]]]) -> list[bytes]:
    texts: list[str] = []
    for id, fields in entries:
        texts += str(1 + 2 * len(fields)), id, *chain.from_iterable(fields.items())
    return [text.encode("latin-1") for text in texts]


def missing(redis: Redis, records: Sequence[Record]) -> list[Record]:
    """The records that the store does not hold as they are."""
    pipe = pipeline(redis)
    for record in records:
        key = _raw(record.key)
        pipe.pexpiretime(key)
        if record.type == "hash":
            pipe.hmget(key, [*map(_raw, record.value)])
        elif record.type == "zset":
            pipe.zmscore(key, [*map(_raw, record.value)])
        else:
            _ask(pipe, record.key, record.type)
    answers = pipe.execute()
    return [
        record
        for record, expiry, answer in zip(records, answers[::2], answers[1::2], strict=True)
        if expiry != (record.expires_at or -1) or _value_of(record, answer) != record.value
    ]


def _ask(pipe: Any, key: str, type: str) -> None:
    match type:
        case "string":
            pipe.get(_raw(key))
        case "hash":
            pipe.hscan(_raw(key), count=_MEMBERS_PER_RECORD)
        case "zset":
            pipe.zscan(_raw(key), count=_MEMBERS_PER_RECORD)
        case "stream":
            # In one command, so that a log is never cut between the events of one append.
            pipe.xrange(_raw(key))
        case _:
            raise StartupError(f"The key {key!r} is a {type}, which Rami never stores. Remove it.")


def _values(redis: Any, key: str, type: str, answer: Any) -> Iterator[str | dict[str, Any]]:
    if type == "string":
        yield from () if answer is None else [_text(answer)]
    elif type == "stream":
        yield from [_entries(answer)] if answer else ()
    else:
        next_page = redis.hscan if type == "hash" else redis.zscan
        while True:
            cursor, members = answer
            if members:
                yield {_text(name): _plain(value) for name, value in dict(members).items()}
            if not cursor:
                return
            answer = next_page(_raw(key), cursor, count=_MEMBERS_PER_RECORD)


def _value_of(record: Record, answer: Any) -> object:
    if record.type == "string":
        return _plain(answer)
    if record.type == "stream":
        return _entries(answer)
    return dict(zip(record.value, map(_plain, answer), strict=True))


def _entries(rows: Any) -> dict[str, Any]:
    return {_text(id): {_text(k): _text(v) for k, v in fields.items()} for id, fields in rows}


def _plain(value: object) -> object:
    return _text(value) if isinstance(value, bytes) else value


def _text(raw: bytes) -> str:
    return raw.decode("latin-1")


def _raw(text: str) -> bytes:
    return text.encode("latin-1")
