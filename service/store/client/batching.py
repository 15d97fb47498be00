"""A client that sends the commands of all concurrent callers to Redis together.

A round trip costs far more than the commands in it: system calls on both sides, and for Redis a
write to its append-only file. A lone caller waits for nobody.
"""

import os
import threading
import time
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import hiredis
from msgspec import Struct
from redis import Redis
from redis.commands import CoreCommands
from redis.exceptions import ReadOnlyError, ResponseError

from service.store.client.mailbox import Mailbox, new_mailbox
from service.store.client.replicas import key_to_confirm

#: The name and arguments, and redis-py's options for reading the reply.
Command = tuple[tuple[Any, ...], dict[str, Any]]


class _Request(Struct):
    commands: Sequence[Command]
    packed: bytes
    #: Gets a reply or an exception for each command.
    answer: Mailbox[list[Any]]


class BatchingRedis(Redis):
    """Not for blocking commands or transactions. Subscriptions have their own connections."""

    connection_pool: Any

    @cached_property
    def _senders(self) -> dict[bool, Mailbox[_Request]]:
        """Writes that wait for a replica have a sender of their own, and so hold up no read."""
        return {}

    def execute_command(self, *args: Any, **options: Any) -> Any:
        return self.execute_all([(args, options)])[0]

    def execute_all(self, commands: Sequence[Command], raise_on_error: bool = True) -> list[Any]:
        pool = self.connection_pool
        waits = pool.replicas.are_online and bool(key_to_confirm(args for args, _ in commands))
        requests = self._senders.get(waits) or self._start_sender(waits)
        pool.silence.check()
        packed = [hiredis.pack_command((*args[0].split(), *args[1:])) for args, _ in commands]
        answer: Mailbox[list[Any]] = new_mailbox()
        requests.put(_Request(commands, b"".join(packed), answer))
        [replies] = answer.take_all()
        for reply in replies:
            # A lost connection is always raised. Redis's refusal of one command need not be.
            if isinstance(reply, Exception) and (
                raise_on_error or not isinstance(reply, ResponseError)
            ):
                raise reply
        return replies

    def _start_sender(self, waits: bool) -> Mailbox[_Request]:
        requests = self._senders[waits] = new_mailbox()
        # A thread does not survive a fork, as when a WSGI server preloads the application.
        os.register_at_fork(after_in_child=self._senders.clear)
        threading.Thread(target=self._keep_sending, args=[requests, waits], daemon=True).start()
        return requests

    def _keep_sending(self, requests: Mailbox[_Request], waits: bool) -> None:
        while True:
            batch = requests.take_all()
            time.sleep(0)  # Callers that are ready to run may have commands too.
            batch += requests.take_all(0)
            try:
                answers = self._send(batch)
            except Exception as error:
                if waits:  # A new primary must not confirm what they read from the old one.
                    batch += requests.take_all(0)
                answers = [[error]] * len(batch)
            for request, replies in zip(batch, answers, strict=True):
                request.answer.put(replies)

    def _send(self, batch: Sequence[_Request]) -> list[list[Any]]:
        connection: Any = self.connection_pool.get_connection()
        try:
            connection.announce([args for request in batch for args, _ in request.commands])
            connection.send_packed_command([b"".join([request.packed for request in batch])])
            return [[self._read(connection, *c) for c in request.commands] for request in batch]
        except BaseException:
            connection.disconnect()  # Replies may still be on their way.
            raise
        finally:
            self.connection_pool.release(connection)

    def _read(self, connection: Any, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        try:
            if args[0] == "EVALSHA":  # Most commands are, and its reply needs no converting.
                return connection.read_response()
            return self.parse_response(connection, args[0], **options)  # type: ignore[no-untyped-call]
        except ResponseError as error:
            if isinstance(error, ReadOnlyError):
                # After a failover, the same host name may lead to the new primary.
                connection.mark_for_reconnect()
            return error


class Batch(CoreCommands):
    """One caller's commands, as in a pipeline."""

    _event_dispatcher: Any = None

    def __init__(self, redis: BatchingRedis) -> None:
        self._redis = redis
        self._commands: list[Command] = []

    def execute_command(self, *args: Any, **options: Any) -> "Batch":
        self._commands.append((args, options))
        return self

    def execute(self, raise_on_error: bool = True) -> list[Any]:
        """As with redis-py's pipelines, an empty one costs no round trip."""
        return self._redis.execute_all(self._commands, raise_on_error) if self._commands else []
