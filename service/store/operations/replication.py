"""Would a failover lose moves?"""

from redis import Redis

from service.store.client.confirming import confirm, replicas_by_tag
from service.store.client.primaries import ask_each


def replica_trouble(redis: Redis) -> dict[str, str]:
    """Raises if a primary has replicas and none of them confirms, since moves then fail."""
    confirm(redis)
    known = replicas_by_tag(redis).values()
    # Redis keeps its backlog for an hour after the last replica has left, and after a promotion.
    has_had = any(replicas.were_online for replicas in known)
    for info in filter(None, ask_each(redis, "INFO", "replication")):
        states = [part.get("state") for part in info.values() if isinstance(part, dict)]
        if "online" not in states and (has_had or info.get("repl_backlog_active")):
            return {"replicas": "Redis has no replica online, so a failover would lose moves."}
    if any(replicas.refuse_wait for replicas in known):
        return {"replicas": "Redis forbids WAIT, so a failover can lose the last moves."}
    return {}
