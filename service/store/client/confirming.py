"""Waiting for the replicas without having written. Writes wait by themselves: see `replicas`."""

from collections.abc import Sequence
from typing import Any

from redis import RedisCluster

from service.store import keys
from service.store.client.pool import Pool
from service.store.client.replicas import Replicas

#: Enough to give one to each primary that has a fair share of a Cluster's slots.
_TAGS = (*keys.PARTITIONS, *map(str, range(1000)))


def confirm(redis: Any, log_id: str | None = None) -> None:
    """Return once a replica has all that the store holds so far. Raises one of `STORE_ERRORS`.

    Call it between reading something and telling it to anyone outside Redis.
    With no replica it returns at once. On a Cluster, `log_id` narrows it to that log's primary.
    """
    tags = [keys.partition(log_id)] if log_id else _TAGS
    for tag, replicas in replicas_by_tag(redis, tags).items():
        if replicas.may_exist:
            redis.exists(f"rami:{{{tag}}}:receipt:none")


def replicas_by_tag(redis: Any, tags: Sequence[str] = _TAGS) -> dict[str, Replicas]:
    """Those of each primary, by a hash tag that leads to it."""
    if not isinstance(redis, RedisCluster):
        pool = redis.connection_pool
        return {tags[0]: pool.replicas} if isinstance(pool, Pool) else {}
    cluster: Any = redis
    unmet, found = {node.name for node in cluster.get_primaries()}, {}
    for tag in tags:
        if (node := cluster.get_node_from_key(tag)).name in unmet:
            unmet.remove(node.name)
            found[tag] = cluster.get_redis_connection(node).connection_pool.replicas
        if not unmet:
            break
    return found
