"""A write counts only once a replica has it, so that a failover loses nothing acknowledged.

Redis replicates after it has answered. So a connection that has written holds back its last reply,
and asks with `WAIT` for a replica's word. Whatever was sent together shares that one wait.
"""

import re
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from importlib.resources import files
from typing import Any

from redis.commands.cluster import READ_COMMANDS
from redis.exceptions import NoPermissionError, RedisError, ResponseError

from service.store import keys

#: Within the socket's timeout.
_WAIT_MS = 1000
#: A primary that had no replica is asked again after this long.
_ALONE_SECONDS = 0.5

_NUDGE = (files("service.store") / "lua" / "nudge_replicas.lua").read_bytes()
_CHANGES_NOTHING = {*READ_COMMANDS, "PUBLISH", "SUBSCRIBE", "UNSUBSCRIBE"}
#: Nobody is promised the clock, rate limits, metrics or leases, and reads write some of them.
_DISPOSABLE = re.compile(r"rami:(\{clock\}|rate:|\{metrics\}|.*[:-](due|due:tries|unused)$)")


class Unconfirmed(RedisError):
    """The primary has the write, but a failover could still lose it."""

    CAUSE = "No replica of Redis confirms writes"

    def __init__(self) -> None:
        super().__init__(self.CAUSE)


def key_to_confirm(commands: Iterable[Sequence[Any]]) -> str | None:
    """The key of a command that must wait for a replica, if there is one."""
    for name, *args in commands:
        named = args[2:3] if name in ("EVAL", "EVALSHA") else args[:1]
        key = named[0] if named else ""
        key = key.decode("latin-1") if isinstance(key, bytes) else str(key)
        # To find a receipt is to acknowledge the write that left it, so that read waits too.
        counts = name not in _CHANGES_NOTHING or ":receipt:" in key
        if counts and key.startswith("rami:") and not _DISPOSABLE.match(key):
            return key
    return None


class Replicas:
    """What this process knows of one primary's replicas."""

    def __init__(self, is_replaced: Callable[[Any], bool], handover_seconds: float) -> None:
        self._is_replaced, self._handover_seconds = is_replaced, handover_seconds
        self.were_online = False
        self.forget()

    def forget(self) -> None:
        self.are_online = self.refuse_wait = False
        self._alone_until = self._hold_until = 0.0

    @property
    def may_exist(self) -> bool:
        return time.monotonic() >= self._alone_until

    def confirm(self, connection: Any, key: str) -> None:
        """Return once a replica has all that the primary had, or if the primary has no replica."""
        if self.are_online or self._look(connection):
            if self._wait(connection, key):
                return
            if self._look(connection):
                raise Unconfirmed
        # The last replica may have left because it was promoted, and the news takes a moment.
        if (hold := self._hold_until - time.monotonic()) > 0:
            time.sleep(hold)
        if self._is_replaced(connection):
            raise Unconfirmed

    def _look(self, connection: Any) -> bool:
        """Whether a replica is online. One that is still taking its first copy is not."""
        info = b""
        connection.send_command("INFO", "replication")
        with suppress(ResponseError):  # `/readyz` warns if INFO is forbidden.
            info = connection.read_response()
        now, are_online = time.monotonic(), b",state=online," in info
        if self.are_online and not are_online:
            self._hold_until = now + self._handover_seconds
        if b"\nslave0:" not in info and now >= self._hold_until:
            self._alone_until = now + _ALONE_SECONDS
        self.are_online = are_online
        self.were_online |= are_online
        return are_online

    def _wait(self, connection: Any, key: str) -> bool:
        nudge = ("EVAL", _NUDGE, 1, keys.unused_beside(keys.tag_of(key) or key))
        connection.send_packed_command(connection.pack_commands([nudge, ("WAIT", 1, _WAIT_MS)]))
        with suppress(ResponseError):  # It is refused while the key's slot is moving.
            connection.read_response()
        try:
            confirmed = bool(connection.read_response())
        except ResponseError as error:
            if isinstance(error, NoPermissionError) or str(error).startswith("unknown command"):
                self.refuse_wait = True  # `/readyz` warns of it.
                return True
            connection.disconnect()  # The primary has just become a replica.
            raise Unconfirmed from None
        self.refuse_wait = False
        return confirmed


def confirming(replicas: Replicas, kind: Any) -> Any:
    class Connection(kind):  # type: ignore[misc]
        """Every kind of client and pipeline sends and reads through these methods."""

        _next: Sequence[Sequence[Any]] = ()
        _key: str | None = None

        def announce(self, commands: Sequence[Sequence[Any]]) -> None:
            """Say what the next `send_packed_command` holds."""
            self._next = commands

        def send_command(self, *args: Any, **options: Any) -> None:
            self.announce([args])
            super().send_command(*args, **options)

        def pack_commands(self, commands: Iterable[Sequence[Any]]) -> Any:
            self.announce(list(commands))
            return super().pack_commands(self._next)

        def send_packed_command(self, *args: Any, **options: Any) -> None:
            commands, self._next, self._key = self._next, (), None
            super().send_packed_command(*args, **options)  # It may send a login of its own first.
            if replicas.may_exist:
                self._key = key_to_confirm(commands)
                self._unread, self._any_ran = len(commands), False

        def read_response(self, *args: Any, **options: Any) -> Any:
            if (key := self._key) is None:
                return super().read_response(*args, **options)
            try:
                response = super().read_response(*args, **options)
                self._any_ran = True
            except ResponseError as refusal:
                response = refusal
            self._unread -= 1
            if not self._unread and self._any_ran:
                replicas.confirm(self, key)
            if isinstance(response, ResponseError):
                raise response
            return response

    return Connection
