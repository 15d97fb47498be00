"""Asking every primary: the one server, or each of a Cluster's."""

from typing import Any, cast

from redis import RedisCluster
from redis.exceptions import NoPermissionError, ResponseError


def ping_each(redis: Any) -> None:
    for node in _primaries(redis):
        redis.ping(**node)


def ask_each(redis: Any, *command: str) -> list[dict[str, Any] | None]:
    """Each primary's answer: `None` if it is forbidden, and empty if there is no such command."""
    answers: list[dict[str, Any] | None] = []
    for node in _primaries(redis):
        try:
            answers.append(redis.execute_command(*command, **node))
        except ResponseError as error:
            answers.append(None if isinstance(error, NoPermissionError) else {})
    return answers


def forget_primaries(redis: Any) -> None:
    """Have the next command find out afresh where the primaries are."""
    if isinstance(redis, RedisCluster):
        redis.nodes_manager.initialize()
    else:
        redis.connection_pool.disconnect(inuse_connections=False)


def _primaries(redis: Any) -> list[dict[str, Any]]:
    """For each primary, the options that send a command to it."""
    if isinstance(redis, RedisCluster):
        return [{"target_nodes": node} for node in cast(Any, redis).get_primaries()]
    return [{}]
