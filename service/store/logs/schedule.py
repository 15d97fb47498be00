"""Work to be done at a time, in sorted sets. A claim is only a lease, so no crash loses any."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from redis import Redis

from service.store import keys
from service.store.client.connection import STORE_ERRORS, is_slot_moving, pipeline
from service.store.client.script import Script
from service.store.client.subscription import Subscription, publish
from service.times import SECOND, Millis

#: Dispatchers look at every partition this often. Work due sooner than twice this wakes them.
SWEEP: Millis = SECOND
FIRST_LEASE: Millis = 4 * SECOND
LONGEST_LEASE: Millis = 60 * SECOND

_CLAIM = Script("claim")


class Work(NamedTuple):
    #: A game's id, or a tournament's.
    log_id: str
    version: int


class Schedule:
    def __init__(self, redis: Redis, partitions: Sequence[str]) -> None:
        self._redis = redis
        self._partitions = partitions
        self._key_of = dict(zip(keys.PARTITIONS, partitions, strict=True))

    def alarms(self) -> Subscription:
        """Brings `<partition> <time>` when work falls due before the next sweep."""
        return Subscription(self._redis, keys.WAKE)

    def next_times(self) -> dict[str, Millis]:
        """For each partition that has work, when its first falls due."""
        pipe = pipeline(self._redis)
        for partition in self._partitions:
            pipe.zrange(partition, 0, 0, withscores=True)
        firsts = zip(self._partitions, pipe.execute(), strict=True)
        return {partition: int(first[0][1]) for partition, first in firsts if first}

    def claim(self, partition: str, now: Millis, limit: int) -> tuple[list[Work], Millis | None]:
        """Lease what is due in a partition. Also tells when its next work falls due."""
        try:
            members, next_time = _CLAIM(
                self._redis,
                [partition, keys.tries(partition)],
                [now, limit, FIRST_LEASE, LONGEST_LEASE],
            )
        except STORE_ERRORS as error:
            if is_slot_moving(error):  # It waits for the next sweep, and holds up no other.
                return [], None
            raise
        return [_work(member) for member in members], int(float(next_time)) if next_time else None

    def renew(self, claimed: Iterable[Work], now: Millis) -> None:
        """Lengthen the leases of work that is still waiting its turn."""
        leases: dict[str, dict[str, Millis]] = {}
        for work in claimed:
            leases.setdefault(self._partition_of(work), {})[_member(work)] = now + FIRST_LEASE
        pipe = pipeline(self._redis)
        for partition, ends in leases.items():
            pipe.zadd(partition, ends, xx=True)
        pipe.execute()

    def hand_back(self, work: Work, now: Millis) -> None:
        """End a lease early, and wake the dispatchers."""
        self.postpone(work, now)
        publish(self._redis, keys.WAKE, f"{self._partition_of(work)} {now}")

    def postpone(self, work: Work, until: Millis) -> None:
        """Unless it has been settled or replaced meanwhile."""
        partition, member, pipe = self._partition_of(work), _member(work), pipeline(self._redis)
        pipe.zadd(partition, {member: until}, xx=True).hdel(keys.tries(partition), member).execute()

    def settle(self, done: Iterable[Work]) -> None:
        """Forget work. A member names its version, so this cannot touch a later turn's."""
        pipe = pipeline(self._redis)
        for work in done:
            partition, member = self._partition_of(work), _member(work)
            pipe.zrem(partition, member).hdel(keys.tries(partition), member)
        pipe.execute()

    def log_ids(self) -> Iterator[str]:
        for partition in self._partitions:
            yield from (_work(member).log_id for member, _ in self._redis.zscan_iter(partition))

    def count(self, due_by: Millis | None = None) -> int:
        pipe = pipeline(self._redis)
        for partition in self._partitions:
            pipe.zcount(partition, "-inf", "+inf" if due_by is None else due_by)
        return sum(pipe.execute())

    def count_retried(self) -> int:
        """The work whose first lease ran out before it was done."""
        pipe = pipeline(self._redis)
        for partition in self._partitions:
            pipe.hvals(keys.tries(partition))
        return sum(int(tries) > 1 for of_partition in pipe.execute() for tries in of_partition)

    def _partition_of(self, work: Work) -> str:
        return self._key_of[keys.partition(work.log_id)]


def _member(work: Work) -> str:
    return f"{work.log_id}:{work.version}"


def _work(member: bytes) -> Work:
    log_id, _, version = member.decode().partition(":")
    return Work(log_id, int(version))
