"""A whole log as one value: its entries as Redis holds them, one to a line, compressed.

Hashes do not compress, and each follows from the seed and the events. So only the last is kept:
unpacking works them all out again, and arriving at that one proves the log unchanged.
"""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from service import game, tournament
from service.eventsourcing import chain
from service.eventsourcing.aggregate import H
from service.eventsourcing.chain import E, Entry
from service.eventsourcing.errors import UnreadableLog
from service.runtime.pauses import with_pauses
from service.store.logs import codec, tournament_codec
from service.store.logs.paging import PAGE
from service.tournament.aggregate import CHAIN_KEY

Log = tuple[H, list[Entry[E]]]

#: A log is too short for zlib to learn its words from, so it is given them beforehand.
#: Never change this: no archived log could be read without it, byte for byte.
_COMMON_TEXT = (
    b'"start":"when_ready","ready_seconds":60},false,null,"'
    b'",null,{"bots_version":2,"portal_id":"","creator_id":"","quick_play":false,'
    b'"tournament_id":null,"group_id":null},{"seed":"","portal_id":"public","creator":"'
    b'","invite_code":"","quick_play":true,"group_id":"","rematch_of":"'
    b'"public","manual","shuffle","random",{"always_ready":true}]\n[1,"readied",0,"'
    b'"]\n[1,"left",1,"timed_out",0]\n[1,"forfeited",1,"resigned","timeouts",["'
    b'"]]\n[1,"reshuffled",null,"cancelled"]"abandoned"]"forfeit"]"stalemate",'
    b'"created","",1,1,2,{"visibility":"private","points_to_win":1,"turn_seconds":60,'
    b'"bot_delay_ms":600,"declare":"auto","turn_over":"keep_order","first_leader":"first_seat"},'
    b'false,null,"",null,{"seed":"","portal_id":"","reference":""}]\n[1,"joined",0,"",null]\n'
    b'[1,"joined",1,null,"easy"]"hard"]"normal"]\n[1,"dealt",1,0,[["1","2","3","4","5","6"],["'
    b'7","8","9","10","11","12"]],"13",["14","15","16","17","18","19","20","C"],[0,65000]]\n'
    b'[1,"discarded",0,"1",null]\n[1,"rami",0,[["3","4","5"]],null]\n[1,"ended",0,"points"]'
    b'[1,"drew",0,"discard","1"]\n[1,"drew",1,"discard","2"]\n[1,"drew",0,"stock","3"]\n'
    b'[1,"discarded",0,"4",[1,60000]]\n[1,"drew",1,"stock","5"]\n[1,"discarded",1,"6",[0,60000]]\n'
)


@dataclass(frozen=True)
class Packing(Generic[H, E]):
    encode: Callable[[Entry[E], H], bytes]
    decode: Callable[[int, bytes, bytes], tuple[Entry[E], H | None]]
    chain_key: Callable[[H], bytes]
    data_of: Callable[[E], Mapping[str, Any]]

    def pack(self, header: H, entries: Sequence[Entry[E]]) -> bytes:
        compressor = zlib.compressobj(zdict=_COMMON_TEXT)
        text = b"\n".join(self.encode(entry, header) for entry in entries)
        return compressor.compress(text) + compressor.flush()

    def unpack(self, id: str, packed: bytes, last_hash: str) -> Log[H, E]:
        """Raises `UnreadableLog`. With one hash, there is no telling which event is wrong."""
        try:
            header, entries = self._rechained(id, _text_of(packed).split(b"\n"))
        except (zlib.error, ValueError, LookupError, TypeError, AttributeError, OverflowError):
            raise UnreadableLog(1) from None
        if entries[-1].hash != last_hash:
            raise UnreadableLog(1)
        return header, entries

    def _rechained(self, id: str, lines: Sequence[bytes]) -> Log[H, E]:
        _, header = self.decode(1, b"", lines[0])
        assert header is not None
        key, previous, entries = self.chain_key(header), chain.origin(id), list[Entry[E]]()
        for version, line in enumerate(with_pauses(lines, PAGE)):
            bare, _ = self.decode(version + 1, b"", line)
            entries += chain.extend(key, previous, version, [bare.event], bare.at, self.data_of)
            previous = entries[-1].hash
        return header, entries


GAMES = Packing(codec.encode, codec.decode, lambda header: header.seed.chain_key, game.data_of)
TOURNAMENTS = Packing(
    tournament_codec.encode, tournament_codec.decode, lambda _: CHAIN_KEY, tournament.data_of
)


def _text_of(packed: bytes) -> bytes:
    decompressor = zlib.decompressobj(zdict=_COMMON_TEXT)
    text = decompressor.decompress(packed)
    if not decompressor.eof:
        raise ValueError("The checksum, which also covers the header, has been cut off.")
    return text
