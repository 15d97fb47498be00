"""redis-py's Cluster client, mended where a reshard or a removed node would stop it."""

from collections.abc import Sequence
from typing import Any, cast

from redis import Redis, RedisCluster
from redis.cluster import PRIMARY, ClusterNode, ClusterPipeline
from redis.exceptions import ClusterDownError

from service.store.client.pool import Pool


def connect_to_cluster(addresses: Sequence[tuple[str, int]], options: dict[str, Any]) -> Redis:
    Pool(**options)  # It refuses an unknown option, which the Cluster's client would ignore.
    nodes = [ClusterNode(*address) for address in addresses]  # type: ignore[no-untyped-call]
    # Keep asking the URL's host names too, in case every node restarts at a new address.
    cluster = _Cluster(
        startup_nodes=nodes, dynamic_startup_nodes=False, connection_pool_class=Pool, **options
    )
    return cast(Redis, cluster)


class _Cluster(RedisCluster):
    def get_node(self, host: Any = None, port: Any = None, node_name: Any = None) -> Any:
        """A new node is in no slot map until its first slot has arrived, but ASK names it."""
        known = self.nodes_manager.get_node(host, port, node_name)
        if known or not host:
            return known
        node = ClusterNode(host, port, PRIMARY)  # type: ignore[no-untyped-call]
        return self.nodes_manager.nodes_cache.setdefault(node.name, node)

    def pipeline(self, *args: Any, **options: Any) -> Any:
        pipe = super().pipeline(*args, **options)  # type: ignore[no-untyped-call]
        pipe.__class__ = _Pipeline  # redis-py takes no other class, and uses pipelines itself.
        return pipe


class _Pipeline(ClusterPipeline, _Cluster):
    """It follows redirections as a client of its own, so it needs the same mending."""

    def execute(self, raise_on_error: bool = True) -> list[Any]:
        try:
            return super().execute(raise_on_error)
        except ClusterDownError:
            # A node that has left the Cluster always answers CLUSTERDOWN. redis-py then reloads
            # the map of slots for single commands, but not for pipelines.
            self.nodes_manager.initialize()
            raise
