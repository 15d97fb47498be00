"""Is this Redis fit to keep games?"""

from typing import Any, Literal, NamedTuple, cast

from redis import Redis, RedisCluster
from redis.exceptions import NoPermissionError, ReadOnlyError, ResponseError

from service.runtime.process_log import log
from service.runtime.settings import StartupError
from service.store import keys
from service.store.client.connection import STORE_ERRORS, describe
from service.store.clock import Clock
from service.store.upgrade import STORE_FORMAT, Upgrade

OLDEST_REDIS = 7

Durability = Literal["none", "unknown", "everysec", "always"]
_WEAKEST_FIRST: tuple[Durability, ...] = ("none", "unknown", "everysec", "always")


class Health(NamedTuple):
    durability: Durability
    eviction_policy: str
    full: bool

    @property
    def warnings(self) -> list[str]:
        warnings = []
        if self.eviction_policy not in ("noeviction", "unknown"):
            warnings.append(
                f"Redis may evict games: its maxmemory-policy is {self.eviction_policy}."
                " Set it to noeviction."
            )
        if self.durability == "none":
            warnings.append(
                "A crash of Redis loses moves. Set appendonly yes,"
                " and appendfsync always or everysec."
            )
        return warnings


def check_store(redis: Redis) -> None:
    try:
        stored_format = redis.get(keys.FORMAT)
        versions = [info.get("redis_version") for info in _ask_each(redis, "INFO", "server")]
        _require_recent(versions)
        if int(stored_format or 0) < STORE_FORMAT:
            Upgrade(redis).mark(Clock(redis).now())
        warnings = health_of(redis).warnings
    except STORE_ERRORS as error:
        # Nothing secret has been sent, so Redis's own words can be quoted.
        cause = error if type(error) in (ResponseError, NoPermissionError) else describe(error)
        raise StartupError(f"Cannot reach Redis (RAMI_REDIS_URL): {cause}") from None
    if stored_format is not None and int(stored_format) > STORE_FORMAT:
        raise StartupError(
            f"This Redis holds format {int(stored_format)}, from a newer Rami. Upgrade Rami."
        )
    for warning in warnings:
        log.warning(warning)


def _require_recent(versions: list[Any]) -> None:
    for version in filter(None, versions):
        if int(str(version).partition(".")[0]) < OLDEST_REDIS:
            raise StartupError(f"Rami needs Redis {OLDEST_REDIS}.0 or later, not {version}.")


def health_of(redis: Redis) -> Health:
    """The health of the weakest primary. Raises if one does not answer, or has become a replica."""
    for node in _primaries(redis):
        redis.ping(**node)
    infos = _ask_each(redis, "INFO")
    if any(info.get("role") == "slave" for info in infos):
        _forget_primaries(redis)
        raise ReadOnlyError("This is a replica")
    # Hosted services often refuse CONFIG; INFO still tells whether there is an append-only file.
    configs = _ask_each(redis, "CONFIG GET", "appendfsync")
    durabilities = [_durability(*node) for node in zip(infos, configs, strict=False)]
    policies = [info.get("maxmemory_policy", "unknown") for info in infos]
    return Health(
        min(durabilities, key=_WEAKEST_FIRST.index),
        next((policy for policy in policies if policy != "noeviction"), "noeviction"),
        full=any(0 < info.get("maxmemory", 0) < info.get("used_memory", 0) for info in infos),
    )


def _durability(info: dict[str, Any], config: dict[str, Any]) -> Durability:
    if not info.get("aof_enabled") or config.get("appendfsync") == "no":
        return "none"
    return next((name for name in _WEAKEST_FIRST if name == config.get("appendfsync")), "unknown")


def _ask_each(redis: Any, *command: str) -> list[dict[str, Any]]:
    """Each primary's answer, or an empty one where the command is not offered."""
    answers = []
    for node in _primaries(redis):
        try:
            answers.append(redis.execute_command(*command, **node))
        except ResponseError:
            answers.append({})
    return answers


def _primaries(redis: Any) -> list[dict[str, Any]]:
    """For each primary, the options that send a command to it."""
    if isinstance(redis, RedisCluster):
        return [{"target_nodes": node} for node in cast(Any, redis).get_primaries()]
    return [{}]


def _forget_primaries(redis: Any) -> None:
    """A process that is not ready gets no moves, so no refused write would make it look again."""
    if isinstance(redis, RedisCluster):
        redis.nodes_manager.initialize()
    else:
        redis.connection_pool.disconnect(inuse_connections=False)
