"""Is this Redis fit to keep games?"""

from typing import Any, Literal, NamedTuple

from redis import Redis
from redis.exceptions import NoPermissionError, OutOfMemoryError, ReadOnlyError, ResponseError

from service.runtime.process_log import log
from service.runtime.settings import StartupError
from service.store import keys
from service.store.client.connection import STORE_ERRORS, connect, describe
from service.store.client.loading import is_loading, wait_while_loading
from service.store.client.primaries import ask_each, forget_primaries, ping_each
from service.store.client.script import Script
from service.store.operations.clock import Clock
from service.store.operations.upgrade import STORE_FORMAT, Upgrade

OLDEST_REDIS = 7
OR_ACCEPT_THE_LOSS = "Or accept the loss, with `rami serve --temporary` or RAMI_TEMPORARY=on."

Durability = Literal["none", "unknown", "everysec", "always"]
_WEAKEST_FIRST: tuple[Durability, ...] = ("none", "unknown", "everysec", "always")

#: The share of `maxmemory` from which Rami warns.
_NEARLY_FULL = 0.8
_ACL = "See the ACL in docs/operations.md."

_PROBE = Script("probe")


class Health(NamedTuple):
    durability: Durability
    eviction_policy: str
    #: The share of `maxmemory` that is used, or 0 where there is no limit.
    memory_used: float
    #: Of `INFO` and `TIME`, those that Redis refuses to this user.
    forbidden: tuple[str, ...]

    @property
    def warnings(self) -> dict[str, str]:
        """What to put right, by its cause. None of it stops moves."""
        warnings = {}
        if self.eviction_policy not in ("noeviction", "unknown"):
            warnings["eviction"] = (
                f"Redis may evict games: its maxmemory-policy is {self.eviction_policy}."
                " Set it to noeviction."
            )
        if self.durability == "none":
            warnings["durability"] = (
                "A crash of Redis loses moves. Set appendonly yes,"
                " and appendfsync always or everysec."
            )
        if self.memory_used >= _NEARLY_FULL:
            warnings["memory"] = (
                f"Redis has used {self.memory_used:.0%} of its maxmemory. Raise it."
            )
        if "INFO" in self.forbidden:
            warnings["info"] = f"Redis forbids INFO, so its memory and disk go unwatched. {_ACL}"
        if "TIME" in self.forbidden:
            warnings["time"] = f"Redis forbids TIME, so deadlines follow each host's clock. {_ACL}"
        return warnings


def check_store(
    redis: Redis, *, upgrade: bool = True, may_forget: bool = True, restoring: bool = False
) -> None:
    try:
        wait_while_loading(redis)
        if not restoring and redis.exists(keys.RESTORING):
            raise StartupError(
                "A restore into this store has not finished. If none is running, run it again."
            )
        stored_format = redis.get(keys.FORMAT)
        for info in filter(None, ask_each(redis, "INFO")):
            _require_recent(info)
            if not may_forget:
                _require_durable(info)
        now = Clock(redis).now()  # After days away, this waits a little: better now than in play.
        if stored_format is None or (upgrade and int(stored_format) < STORE_FORMAT):
            Upgrade(redis).mark(now)
        warnings = health_of(redis).warnings
    except STORE_ERRORS as error:
        raise _unreachable(error) from None
    if stored_format is not None and int(stored_format) > STORE_FORMAT:
        raise StartupError(
            f"This Redis holds format {int(stored_format)}, from a newer Rami. Upgrade Rami."
        )
    for warning in warnings.values():
        log.warning(warning)


def _require_recent(info: dict[str, Any]) -> None:
    version = str(info.get("redis_version", OLDEST_REDIS))
    if int(version.partition(".")[0]) < OLDEST_REDIS:
        raise StartupError(f"Rami needs Redis {OLDEST_REDIS}.0 or later, not {version}.")


def _require_durable(info: dict[str, Any]) -> None:
    faults = {}
    # A `volatile-` policy evicts only keys that expire, and no log does.
    if (policy := info.get("maxmemory_policy", "")).startswith("allkeys"):
        faults["maxmemory-policy noeviction"] = f"may evict games ({policy})"
    has_replica = info.get("connected_slaves") or info.get("role") == "slave"
    if info.get("aof_enabled") == 0 and not has_replica:
        faults["appendonly yes"] = "has no append-only file and no replica, so a crash loses moves"
    if faults:
        cure = " && ".join(f"redis-cli config set {setting}" for setting in faults)
        raise StartupError(
            f"This Redis {', and '.join(faults.values())}. Run `{cure} && redis-cli config rewrite`"
            f" on it. {OR_ACCEPT_THE_LOSS}"
        )


def is_store_loading(url: str) -> bool:
    """Whether `check_store` would wait. Raises `StartupError` if Redis is not there at all."""
    try:
        with connect(url) as redis:
            return is_loading(redis)
    except STORE_ERRORS as error:
        raise _unreachable(error) from None


def _unreachable(error: Exception) -> StartupError:
    # At start-up nothing secret has been sent, so Redis's own words can be quoted.
    cause = error if type(error) in (ResponseError, NoPermissionError) else describe(error)
    return StartupError(f"Cannot reach Redis (RAMI_REDIS_URL): {cause}")


def health_of(redis: Redis) -> Health:
    """The health of the weakest primary. Raises if one does not answer, or has become a replica."""
    ping_each(redis)
    answers = ask_each(redis, "INFO")
    infos = [info or {} for info in answers]
    if any(info.get("role") == "slave" for info in infos):
        # A process that is not ready gets no moves, so no refused write would make it look again.
        forget_primaries(redis)
        raise ReadOnlyError("This is a replica")
    # Hosted services often refuse CONFIG; INFO still tells whether there is an append-only file.
    configs = ask_each(redis, "CONFIG GET", "appendfsync")
    durabilities = [_durability(*node) for node in zip(answers, configs, strict=False)]
    policies = [info.get("maxmemory_policy", "unknown") for info in infos]
    refusals = {"INFO": None in answers, "TIME": _refuses_time(redis)}
    return Health(
        min(durabilities, key=_WEAKEST_FIRST.index),
        next((policy for policy in policies if policy != "noeviction"), "noeviction"),
        max(map(_memory_used, infos)),
        tuple(command for command, is_refused in refusals.items() if is_refused),
    )


def try_a_write(redis: Redis, health: Health) -> dict[str, str]:
    """Raises what a move would meet. Returns the warnings that only a write can find."""
    # On a Cluster the write reaches one primary, and another may be the one that is full.
    if health.memory_used > 1 and health.eviction_policy == "noeviction":
        raise OutOfMemoryError("A primary is full")
    forbidden = _PROBE(redis, [keys.PROBE], [keys.log("probe"), keys.NOTICES, keys.WAKE])
    if b"moves" in forbidden:
        raise NoPermissionError("This user may not read or write the logs")
    if b"channels" in forbidden:
        return {"channels": f"Redis forbids Rami's channels, so streams and bots are late. {_ACL}"}
    return {}


def _durability(info: dict[str, Any] | None, config: dict[str, Any] | None) -> Durability:
    if info is None:
        return "unknown"
    fsync = (config or {}).get("appendfsync")
    if not info.get("aof_enabled") or fsync == "no":
        return "none"
    return next((name for name in _WEAKEST_FIRST if name == fsync), "unknown")


def _memory_used(info: dict[str, Any]) -> float:
    counted = info.get("used_memory", 0) - info.get("mem_not_counted_for_evict", 0)
    return float(counted / info["maxmemory"]) if info.get("maxmemory") else 0


def _refuses_time(redis: Redis) -> bool:
    try:
        redis.time()
    except ResponseError:
        return True
    return False
