"""A whole log as one value: its entries as Redis holds them, one to a line, compressed.

Hashes do not compress, and each follows from the seed and the events. So only the last is kept:
unpacking works them all out again, and arriving at that one proves the log unchanged.
"""

import time
import zlib
from collections.abc import Sequence

from service.eventsourcing import chain
from service.eventsourcing.chain import Entry
from service.eventsourcing.errors import UnreadableLog
from service.eventsourcing.reader import PAGE
from service.game import Event, data_of
from service.game.table import Header
from service.store import codec

Log = tuple[Header, list[Entry[Event]]]


def pack(header: Header, entries: Sequence[Entry[Event]]) -> bytes:
    return zlib.compress(b"\n".join(codec.encode(entry, header) for entry in entries))


def unpack(game_id: str, packed: bytes, last_hash: str) -> Log:
    """Raises `UnreadableLog`. With one hash, there is no telling which event is wrong."""
    try:
        header, entries = _rechained(game_id, zlib.decompress(packed).split(b"\n"))
    except (zlib.error, ValueError, LookupError, TypeError, AttributeError, OverflowError):
        raise UnreadableLog(1) from None
    if entries[-1].hash != last_hash:
        raise UnreadableLog(1)
    return header, entries


def _rechained(game_id: str, lines: Sequence[bytes]) -> Log:
    _, header = codec.decode(1, b"", lines[0])
    assert header is not None
    key, previous, entries = header.seed.chain_key, chain.origin(game_id), list[Entry[Event]]()
    for version, line in enumerate(lines):
        bare, _ = codec.decode(version + 1, b"", line)
        entries += chain.extend(key, previous, version, [bare.event], bare.at, data_of)
        previous = entries[-1].hash
        if len(entries) % PAGE == 0:
            time.sleep(0.0001)  # Under gevent, other requests get their turn.
    return header, entries
