"""Following the primary that the Sentinels name.

redis-py's own Sentinel pool asks only when it connects. It would go on writing to a primary that
has been replaced and does not know it yet, and it fails while no Sentinel answers.
"""

import time
from collections.abc import Sequence
from typing import Any

from redis import Redis
from redis.exceptions import ConnectionError, RedisError

from service.store.client.pool import Pool

SENTINEL_TIMEOUT_SECONDS = 0.5
_ASK_EVERY_SECONDS = 0.25


class PrimaryPool(Pool):
    handover_seconds = 1.5  # A Sentinel looks each second at the replica that it is promoting.

    def __init__(self, sentinels: Sequence[Redis], name: str, **options: Any) -> None:
        super().__init__(**options)
        self._sentinels, self._name = list(sentinels), name
        self._primary = self._ask()
        self._next_question = 0.0

    def ensure_connection(self, connection: Any) -> None:
        if self.is_misplaced(connection):
            connection.disconnect()
            connection.host, connection.port = self._primary
        super().ensure_connection(connection)

    def is_misplaced(self, connection: Any) -> bool:
        if time.monotonic() >= self._next_question:
            self._follow()
        return (connection.host, connection.port) != self._primary

    def _follow(self) -> None:
        # While one caller asks, the others go on with the last answer.
        self._next_question = time.monotonic() + len(self._sentinels) * SENTINEL_TIMEOUT_SECONDS
        try:
            primary = self._ask()
        except ConnectionError:
            primary = self._primary  # Without Sentinels there is no failover to miss.
        if primary != self._primary:
            self._primary = primary
            self.silence.end()
            self.replicas.forget()
        self._next_question = time.monotonic() + _ASK_EVERY_SECONDS

    def _ask(self) -> tuple[str, int]:
        """The Sentinel that answers is asked first next time: two may disagree for a moment."""
        failures = []
        for sentinel in self._sentinels:
            try:
                address: Any = sentinel.sentinel_get_master_addr_by_name(self._name)
            except RedisError as error:
                failures.append(str(error))
                continue
            if address:
                self._sentinels = sorted(self._sentinels, key=lambda other: other is not sentinel)
                host, port = address
                return host.decode(), int(port)
        raise ConnectionError(
            " ".join([f"No Sentinel names a primary for {self._name}.", *dict.fromkeys(failures)])
        )
