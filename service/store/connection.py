"""From a URL to a client: one Redis, a Sentinel group or a Cluster."""

from typing import Any, cast
from urllib.parse import unquote, urlsplit

from redis import BlockingConnectionPool, Redis, RedisCluster, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.exceptions import (
    ConnectionError,
    OutOfMemoryError,
    RedisClusterException,
    RedisError,
    TimeoutError,
)
from redis.retry import Retry

from service.settings import StartupError

STORE_ERRORS = (RedisError, RedisClusterException)

#: Short, so that a silent Redis gives a quick 503.
TIMEOUT_SECONDS = 2
MAX_CONNECTIONS = 64


def connect(url: str, setting: str = "RAMI_REDIS_URL") -> Redis:
    """A client that never retries by itself: only the caller knows whether that is safe."""
    options: dict[str, Any] = {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
    }
    try:
        match urlsplit(url).scheme.partition("+"):
            case ("redis" | "rediss" as scheme, _, "sentinel" | "cluster" as kind):
                return _connect_to_group(url, kind, options | {"ssl": scheme == "rediss"})
            case _:
                pool = BlockingConnectionPool.from_url(
                    url, max_connections=MAX_CONNECTIONS, timeout=TIMEOUT_SECONDS, **options
                )
                return Redis(connection_pool=pool)
    except (ValueError, TypeError):
        raise StartupError(
            f"{setting} must look like redis://HOST:PORT/DB, unix:///PATH,"
            " redis+sentinel://HOST:PORT,.../NAME or redis+cluster://HOST:PORT,..."
        ) from None
    except STORE_ERRORS as error:
        raise StartupError(f"Cannot reach Redis ({setting}): {describe(error)}") from None


def connect_to_queue(url: str) -> Redis:
    redis = connect(url, "RAMI_QUEUE_URL")
    if isinstance(redis, RedisCluster):
        raise StartupError("RQ cannot run on Redis Cluster. Set RAMI_QUEUE_URL to a plain Redis.")
    try:
        redis.ping()
    except STORE_ERRORS as error:
        raise StartupError(f"Cannot reach Redis (RAMI_QUEUE_URL): {describe(error)}") from None
    return redis


def pipeline(redis: Redis) -> Any:
    """Several commands in one round trip, in any partitions. It is no transaction."""
    return redis.pipeline(transaction=False)


def describe(error: Exception) -> str:
    """What went wrong, fit for a log. Other errors' messages can quote a command's arguments."""
    if isinstance(error, OutOfMemoryError):
        return "Redis is out of memory"
    if isinstance(error, ConnectionError | TimeoutError | RedisClusterException):
        return " ".join(str(error).split())
    return type(error).__name__


def _connect_to_group(url: str, kind: str, options: dict[str, Any]) -> Redis:
    parts = urlsplit(url)
    hosts = [host.rpartition(":") for host in parts.netloc.rpartition("@")[2].split(",")]
    addresses = [(host.strip("[]"), int(port)) for host, _, port in hosts]
    login: dict[str, Any] = {
        "username": unquote(parts.username or "") or None,
        "password": unquote(parts.password or "") or None,
    }
    if kind == "cluster":
        nodes = [ClusterNode(*address) for address in addresses]  # type: ignore[no-untyped-call]
        return cast(Redis, RedisCluster(startup_nodes=nodes, **login, **options))
    name, _, db = parts.path.strip("/").partition("/")
    sentinels: Any = Sentinel(addresses, sentinel_kwargs=options)
    return cast(Redis, sentinels.master_for(name, db=int(db or 0), **login, **options))
