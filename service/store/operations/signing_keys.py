"""Which keys have signed for this store, so that every host signs with the same one."""

from collections.abc import Sequence
from typing import Any

from redis import Redis

from service.store import keys
from service.store.client.freeing import write_even_if_full


class SigningKeys:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def key_ids(self) -> list[str]:
        """Newest first."""
        stored: Any = self._redis.get(keys.SIGNING_KEYS)
        return stored.decode().split() if stored else []

    def record(self, key_ids: Sequence[str]) -> bool:
        """False, with nothing recorded, if these lack the store's newest key.

        They may lack an older one: that is how an operator disowns a key that has leaked.
        """
        if not (known := self.key_ids()):
            self._write(key_ids, "NX")  # Of two hosts that start together, the first decides.
            known = self.key_ids()
        if known[0] in key_ids and known != list(key_ids):
            self._write(key_ids)
        return known[0] in key_ids

    def _write(self, key_ids: Sequence[str], *condition: str) -> None:
        write_even_if_full(self._redis, "SET", keys.SIGNING_KEYS, " ".join(key_ids), *condition)
