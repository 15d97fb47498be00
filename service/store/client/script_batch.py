"""Many runs of one script in one round trip, and so in one write to Redis's disk."""

from collections.abc import Iterable, Sequence
from typing import Any

from redis import Redis

from service.store.client.connection import pipeline
from service.store.client.script import Script


class BatchedScript(Script):
    def run_each(
        self, redis: Redis, runs: Iterable[tuple[Sequence[str], Sequence[str | int]]]
    ) -> None:
        """Each run has its keys and arguments. As in any pipeline, it must be safe to repeat."""
        pipe = pipeline(redis)
        for keys, args in runs:
            self.add_to(pipe, keys, args)
        pipe.execute()

    def add_to(
        self, pipe: Any, keys: Sequence[str | bytes], args: Sequence[str | bytes | int]
    ) -> None:
        pipe.execute_command("EVAL", self._source, len(keys), *keys, *args)
