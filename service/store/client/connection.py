"""From a URL to a client: one Redis, a Sentinel group or a Cluster."""

import re
from typing import Any
from urllib.parse import unquote

from redis import Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.exceptions import (
    AskError,
    AuthenticationError,
    BusyLoadingError,
    ClusterCrossSlotError,
    ClusterDownError,
    ClusterError,
    ConnectionError,
    NoPermissionError,
    OutOfMemoryError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    TimeoutError,
)
from redis.retry import Retry

from service.runtime.settings import StartupError
from service.store.client.batching import Batch, BatchingRedis
from service.store.client.cluster import connect_to_cluster
from service.store.client.pool import TIMEOUT_SECONDS, Pool
from service.store.client.replicas import Unconfirmed
from service.store.client.sentinel import SENTINEL_TIMEOUT_SECONDS, PrimaryPool

STORE_ERRORS = (RedisError, RedisClusterException)

_GROUP_URL = re.compile(
    r"(?P<scheme>rediss?)\+(?P<kind>sentinel|cluster)://"
    r"(?P<login>[^/?#]*@)?(?P<hosts>[^/?#@]+)(?P<path>/[^?#]*)?(?P<query>\?[^#]*)?"
)
_UNREACHABLE = (ConnectionError, TimeoutError, RedisClusterException)
#: As Redis 7.0 says it, and as later ones do.
_FORBIDDEN_IN_A_SCRIPT = re.compile("The user executing the script can't|ACL failure in script")
_REFUSALS = {
    "MISCONF": "Redis cannot write to its disk",
    "NOREPLICAS": "Redis has too few replicas to take writes",
}


def connect(url: str, setting: str = "RAMI_REDIS_URL", client: type[Redis] = Redis) -> Redis:
    """A client that never sends a script twice: only the caller knows whether that is safe."""
    options: dict[str, Any] = {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        # These errors close the connection. After READONLY, the name may lead to a new primary.
        "retry": Retry(NoBackoff(), 0, (ConnectionError, TimeoutError, ReadOnlyError)),
        "protocol": 2,
    }
    try:
        if group := _GROUP_URL.fullmatch(url):
            return _connect_to_group(group, options, client)
        return client(connection_pool=Pool.from_url(url, **options))
    except (ValueError, TypeError):
        raise StartupError(
            f"{setting} must look like redis://HOST:PORT/DB, unix:///PATH,"
            " redis+sentinel://HOST:PORT,.../NAME or redis+cluster://HOST:PORT,...,"
            " with no unknown option after a `?`."
        ) from None
    except STORE_ERRORS as error:
        raise StartupError(f"Cannot reach Redis ({setting}): {describe(error)}") from None


def connect_to_queue(url: str) -> Redis:
    redis = connect(url, "RAMI_QUEUE_URL")
    if isinstance(redis, RedisCluster):
        raise StartupError("RQ cannot run on Redis Cluster. Set RAMI_QUEUE_URL to a plain Redis.")
    try:
        redis.ping()
    except BusyLoadingError:
        pass  # Workers try again until it has loaded.
    except STORE_ERRORS as error:
        raise StartupError(f"Cannot reach Redis (RAMI_QUEUE_URL): {describe(error)}") from None
    return redis


def try_the_queue(redis: Redis) -> None:
    """Write as RQ does: a transaction, on keys that a Cluster would keep apart."""
    transaction: Any = redis.pipeline()
    transaction.set("rq:probe:1", "", px=1000).set("rq:probe:2", "", px=1000).execute()


def pipeline(redis: Redis) -> Any:
    """Several commands in one round trip, in any partitions.

    It is no transaction, and on a Cluster a lost reply can make its commands run twice.
    """
    return Batch(redis) if isinstance(redis, BatchingRedis) else redis.pipeline(transaction=False)


def is_slot_moving(error: Exception) -> bool:
    """A script cannot run while a reshard has its keys on two nodes. Other slots are not hit."""
    return type(error) is ClusterError


def describe(error: Exception) -> str:
    """What went wrong, fit for a log. Other errors' messages can quote a command's arguments."""
    if isinstance(error, _UNREACHABLE):
        return " ".join(str(error).split())
    return describe_in_public(error)


def describe_in_public(error: Exception) -> str:
    """What went wrong, without any address."""
    if isinstance(error, BusyLoadingError):
        return "Redis is loading its data"
    if isinstance(error, AuthenticationError):
        return "Redis refuses the login"
    if isinstance(error, _UNREACHABLE):
        return "Redis does not answer"
    if isinstance(error, NoPermissionError) or _FORBIDDEN_IN_A_SCRIPT.match(str(error)):
        return "Redis's ACL forbids a command or a key that Rami needs"
    # A Cluster's own client follows MOVED and ASK, so they come only through a plain one.
    if isinstance(error, AskError | ClusterCrossSlotError):
        return "Redis is in cluster mode, behind a plain URL"
    if isinstance(error, OutOfMemoryError):
        return "Redis is out of memory"
    if isinstance(error, ReadOnlyError):
        return "Redis is a read-only replica"
    if isinstance(error, Unconfirmed):
        return Unconfirmed.CAUSE
    if isinstance(error, ClusterDownError):
        return "The Cluster is down"
    if is_slot_moving(error):
        return "A slot is moving between the Cluster's nodes"
    return _REFUSALS.get(str(error).partition(" ")[0], type(error).__name__)


def _connect_to_group(url: re.Match[str], options: dict[str, Any], client: type[Redis]) -> Redis:
    parts = url.groupdict(default="")
    hosts = [host.rpartition(":") for host in parts["hosts"].split(",")]
    addresses = [(host.strip("[]"), int(port)) for host, _, port in hosts]
    # The login, TLS and the options mean what they do in a plain URL.
    options |= parse_url("{scheme}://{login}{query}".format(**parts))  # type: ignore[no-untyped-call]
    name, _, db = parts["path"].strip("/").partition("/")
    if not all(host for host, _ in addresses) or bool(name) != (parts["kind"] == "sentinel"):
        raise ValueError("A host or the primary's name is missing, or a Cluster has a path.")
    if parts["kind"] == "cluster":
        return connect_to_cluster(addresses, options)
    for_sentinels = {
        "username": options.pop("sentinel_username", None),
        "password": options.pop("sentinel_password", None),
        "socket_timeout": SENTINEL_TIMEOUT_SECONDS,
        "socket_connect_timeout": SENTINEL_TIMEOUT_SECONDS,
    }
    sentinels = [
        Redis(connection_pool=Pool(host=host, port=port, **options | for_sentinels))
        for host, port in addresses
    ]
    return client(connection_pool=PrimaryPool(sentinels, unquote(name), db=int(db or 0), **options))
