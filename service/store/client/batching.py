"""A client that sends the commands of all concurrent callers to Redis together.

A round trip costs far more than the commands in it: system calls on both sides, and for Redis a
write to its append-only file. A lone caller waits for nobody.
"""

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Sequence
from typing import Any

import hiredis
from msgspec import Struct
from redis import Redis
from redis.commands import CoreCommands
from redis.exceptions import ReadOnlyError, ResponseError

#: The name and arguments, and redis-py's options for reading the reply.
Command = tuple[tuple[Any, ...], dict[str, Any]]

_MOST_SPARE_ANSWERS = 200


class _Request(Struct):
    commands: Sequence[Command]
    packed: bytes
    #: Gets a reply or an exception for each command.
    answer: "queue.SimpleQueue[list[Any]]"


class BatchingRedis(Redis):
    """Not for blocking commands or transactions. Subscriptions have their own connections."""

    connection_pool: Any
    _requests: "queue.SimpleQueue[_Request] | None" = None
    #: Empty queues to use again, since making one costs more than packing a command.
    _spare_answers: "deque[queue.SimpleQueue[list[Any]]]"

    def execute_command(self, *args: Any, **options: Any) -> Any:
        return self.execute_all([(args, options)])[0]

    def execute_all(self, commands: Sequence[Command], raise_on_error: bool = True) -> list[Any]:
        requests = self._requests or self._start_sender()
        self.connection_pool.silence.check()
        packed = [hiredis.pack_command((*args[0].split(), *args[1:])) for args, _ in commands]
        try:
            answer = self._spare_answers.pop()
        except IndexError:
            answer = queue.SimpleQueue()
        requests.put(_Request(commands, b"".join(packed), answer))
        replies = answer.get()
        self._spare_answers.append(answer)
        for reply in replies:
            # A lost connection is always raised. Redis's refusal of one command need not be.
            if isinstance(reply, Exception) and (
                raise_on_error or not isinstance(reply, ResponseError)
            ):
                raise reply
        return replies

    def _start_sender(self) -> "queue.SimpleQueue[_Request]":
        self._spare_answers = deque(maxlen=_MOST_SPARE_ANSWERS)
        requests = self._requests = queue.SimpleQueue()
        # A thread does not survive a fork, as when a WSGI server preloads the application.
        os.register_at_fork(after_in_child=lambda: setattr(self, "_requests", None))
        threading.Thread(target=self._keep_sending, args=[requests], daemon=True).start()
        return requests

    def _keep_sending(self, requests: "queue.SimpleQueue[_Request]") -> None:
        while True:
            batch = [requests.get()]
            time.sleep(0)  # Callers that are ready to run may have commands too.
            while not requests.empty():
                batch.append(requests.get())
            try:
                answers = self._send(batch)
            except Exception as error:
                answers = [[error]] * len(batch)
            for request, replies in zip(batch, answers, strict=True):
                request.answer.put(replies)

    def _send(self, batch: Sequence[_Request]) -> list[list[Any]]:
        connection: Any = self.connection_pool.get_connection()
        try:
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
        return self._redis.execute_all(self._commands, raise_on_error)
