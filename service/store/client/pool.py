"""The connections to one Redis server. A burst waits its turn, and a hung server fails fast."""

import time
from typing import Any

from redis import BlockingConnectionPool
from redis.exceptions import ConnectionError, RedisError, TimeoutError

from service.store.client.replicas import Replicas, confirming

#: Short, so that a silent Redis gives a quick 503.
TIMEOUT_SECONDS = 2
MAX_CONNECTIONS = 64


class Silence:
    """Once a server has let a call time out, one caller at a time waits for it, until it speaks."""

    def __init__(self) -> None:
        self._next_try: float | None = None

    def note(self, error: RedisError) -> None:
        """Only a timeout counts as silence. Other errors come at once, and keep nobody waiting."""
        timed_out = isinstance(error, TimeoutError)
        self._next_try = (self._next_try or time.monotonic()) if timed_out else None

    def end(self) -> None:
        self._next_try = None

    def check(self) -> None:
        """Fail at once if another caller is already waiting."""
        if self._next_try is not None and time.monotonic() < self._next_try:
            raise TimeoutError("Redis is not answering")

    def admit(self) -> None:
        if self._next_try is not None:
            self.check()
            self._next_try = time.monotonic() + TIMEOUT_SECONDS


class Pool(BlockingConnectionPool):
    #: How long after a replica's promotion `is_misplaced` may still be false.
    handover_seconds = 0.0

    def __init__(self, **options: Any) -> None:
        limits = {"max_connections": MAX_CONNECTIONS, "timeout": TIMEOUT_SECONDS}
        super().__init__(**limits | options)  # type: ignore[no-untyped-call]
        self.silence = Silence()
        self.replicas = Replicas(self.is_misplaced, self.handover_seconds)
        watched = _extended(self.silence, self.connection_class)
        self.connection_class = confirming(self.replicas, watched)
        # An unknown option in the URL raises here, and not in the middle of a request.
        self.connection_class(**self.connection_kwargs)

    def ensure_connection(self, connection: Any) -> None:
        self.silence.admit()
        try:
            super().ensure_connection(connection)
        except RedisError as error:
            self.silence.note(error)
            raise

    def is_misplaced(self, connection: Any) -> bool:
        """Whether another server has taken the place of this connection's."""
        return False


def _extended(silence: Silence, kind: Any) -> Any:
    class Connection(kind):  # type: ignore[misc]
        """Reports to the pool's `Silence`."""

        def can_read(self, timeout: float = 0) -> bool:
            """By reading. redis-py's own polls the socket, which under gevent costs a lone move
            about 15% more CPU. That is the only reason to reach into its parser."""
            parser = self._parser
            if not parser._reader:
                return bool(super().can_read(timeout))
            try:
                return bool(parser._reader.has_data() or parser.read_from_socket(timeout, False))
            except (ConnectionError, OSError) as error:
                self.disconnect()
                raise ConnectionError(f"Error while reading from Redis: {error}") from error

        def read_response(self, *args: Any, **options: Any) -> Any:
            try:
                response = super().read_response(*args, **options)
            except RedisError as error:
                silence.note(error)
                raise
            silence.end()
            return response

    return Connection
