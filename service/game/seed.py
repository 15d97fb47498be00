"""A game's secret seed, and everything random that follows from it."""

import hashlib
import hmac
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal, TypeVar

T = TypeVar("T")

SEED_BYTES = 32
_WORD_VALUES = 2**32


@dataclass(frozen=True)
class Seed:
    secret: bytes = field(repr=False)

    @cached_property
    def commitment(self) -> str:
        return hashlib.sha256(self.secret).hexdigest()

    def key(self, purpose: Literal["shuffle", "chain", "bot"]) -> bytes:
        """One key per purpose, so that none reveals another or the seed."""
        return hmac.digest(self.secret, f"rami/{purpose}".encode(), "sha256")

    @cached_property
    def chain_key(self) -> bytes:
        return self.key("chain")

    def mixed_with(self, entropies: Iterable[str | None]) -> "Seed":
        """A seed that nobody could foresee without this one and what every seat added."""
        added = ",".join(entropy or "" for entropy in entropies)
        return Seed(hmac.digest(self.secret, f"rami/entropy/{added}".encode(), "sha256"))

    def shuffle(self, items: Sequence[T], counter: int) -> tuple[T, ...]:
        """Fisher-Yates, from the last place down. Each counter gives an independent order."""
        words = _words(self.key("shuffle"), counter)
        order = list(items)
        for place in range(len(order) - 1, 0, -1):
            other = _below(place + 1, words)
            order[place], order[other] = order[other], order[place]
        return tuple(order)

    def for_bot(self, version: int) -> int:
        """A random seed for the bot whose turn it is at this version."""
        return int.from_bytes(hmac.digest(self.key("bot"), struct.pack(">I", version), "sha256"))


def _words(key: bytes, counter: int) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(
            ">8I", hmac.digest(key, struct.pack(">II", counter, block), "sha256")
        )


def _below(limit: int, words: Iterator[int]) -> int:
    # The highest words are skipped, or the remainder would be small slightly more often than large.
    fair = _WORD_VALUES - _WORD_VALUES % limit
    while (word := next(words)) >= fair:
        pass
    return word % limit
