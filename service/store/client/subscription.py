"""A subscription to one channel that outlives its connections."""

import time
from contextlib import suppress
from typing import Any

from redis import Redis, RedisCluster
from redis.exceptions import ConnectionError, NoPermissionError

from service.store.client.connection import STORE_ERRORS
from service.store.client.pool import Pool

#: A connection that answers no ping for this long is given up, as when its host has gone.
_SILENCE_SECONDS = 4
_RECONNECT_SECONDS = 0.2
#: Where an ACL forbids the channel, listeners are told this often to look for themselves.
_POLL_SECONDS = 1


def publish(redis: Redis, channel: str, message: str) -> None:
    """Tell of a change that is already stored, so a failure here must not undo or hide it.

    Listeners allow for lost messages.
    """
    with suppress(*STORE_ERRORS):
        redis.publish(channel, message)


class Subscription:
    def __init__(self, redis: Redis, channel: str) -> None:
        self._redis: Any = redis
        self._on_cluster = isinstance(redis, RedisCluster)
        self._channel = channel
        self._pubsub: Any = None
        self._heard_at = self._pinged_at = 0.0
        self._next_poll: float | None = None

    def receive(self, timeout: float) -> str | None:
        """The next message, if one comes in time. An empty one means some may have been missed."""
        if self._next_poll is not None:
            return self._poll(self._next_poll, timeout)
        try:
            return self._receive(min(timeout, _SILENCE_SECONDS / 4))
        except NoPermissionError:
            self.close()
            self._next_poll = time.monotonic() + _POLL_SECONDS
            return None
        except STORE_ERRORS:
            self.close()
            time.sleep(min(timeout, _RECONNECT_SECONDS))
            return None

    def close(self) -> None:
        if self._pubsub:
            with suppress(*STORE_ERRORS):
                self._pubsub.close()
        self._pubsub = None

    def _poll(self, at: float, timeout: float) -> str | None:
        time.sleep(max(0, min(timeout, at - time.monotonic())))
        if time.monotonic() < at:
            return None
        self._next_poll = None  # The channel may have been allowed since.
        return ""

    def _receive(self, timeout: float) -> str | None:
        if self._pubsub is None:
            self._locate_channel()
            self._pubsub = self._redis.pubsub()
            self._pubsub.subscribe(self._channel)
            self._heard_at = time.monotonic()
        if self._is_misplaced():
            raise ConnectionError("The primary has changed")
        message = self._pubsub.get_message(timeout=timeout)
        now = time.monotonic()
        if message:
            self._heard_at = now
            if message["type"] == "message":
                return str(message["data"], "ascii", "replace")
            return "" if message["type"] == "subscribe" else None
        if now - self._heard_at > _SILENCE_SECONDS:
            raise ConnectionError("The subscription has gone silent")
        if now - max(self._heard_at, self._pinged_at) > _SILENCE_SECONDS / 4:
            self._pubsub.ping()
            self._pinged_at = now
            self._locate_channel()
        return None

    def _locate_channel(self) -> None:
        """A Cluster's client learns that a slot has changed hands only from ordinary commands."""
        if self._on_cluster:
            self._redis.get(self._channel)

    def _is_misplaced(self) -> bool:
        """Whether our server has been replaced. It would answer pings, and send no notices."""
        if self._on_cluster:
            return bool(self._redis.get_node_from_key(self._channel) != self._pubsub.node)
        pool = self._pubsub.connection_pool
        return isinstance(pool, Pool) and pool.is_misplaced(self._pubsub.connection)
