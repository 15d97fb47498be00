"""The machinery on an aggregate that has nothing to do with cards: a jar that holds ten coins."""

from typing import ClassVar

import msgspec
import pytest

from service.eventsourcing import chain
from service.eventsourcing.aggregate import Aggregate, Decider
from service.eventsourcing.chain import Entry
from service.eventsourcing.errors import KeyReused, Refusal
from service.eventsourcing.event_store import IdempotencyKey
from service.eventsourcing.repository import Repository
from service.store.logs.event_store import RedisEventStore
from service.store.logs.paging import PAGE
from service.store.logs.schedule import Work


class Added(msgspec.Struct):
    type: ClassVar[str] = "added"
    coins: int


class Overflow(Refusal):
    pass


class NoSuchJar(Refusal):
    pass


def decide(coins, more, now):
    if coins + more > 10:
        raise Overflow
    return [Added(more)]


JAR = Decider(
    start=lambda id, header: Aggregate(id, header, 0, chain.origin(id)),
    decide=decide,
    evolve=lambda coins, event, at: coins + event.coins,
    data_of=msgspec.to_builtins,
    chain_key=lambda jar: b"key",
    due_at=lambda jar: None,
    missing=NoSuchJar,
)


def encode(entry, header):
    return msgspec.json.encode([entry.at, entry.event.coins, header])


def decode(version, hash, payload):
    at, coins, header = msgspec.json.decode(payload)
    return Entry(version, at, Added(coins), hash.hex()), header if version == 1 else None


@pytest.fixture
def process(redis):
    """Makes a repository with a cache of its own, as each process has."""
    return lambda: Repository(JAR, RedisEventStore(redis, encode, decode, "jar-"), lambda: 1)


def add(jars, coins, key=None):
    return jars.change("jar", lambda jar: [coins], key)


class Totals:
    def __init__(self):
        self.seen, self.is_down = [], False

    def wants(self, jar, event):
        return event.coins > 0

    def apply(self, jar):
        if self.is_down:
            raise OSError
        self.seen.append(jar.state)


def test_state_is_the_fold_of_the_log(process):
    process().create("jar", "header", [1, 2])
    add(process(), 3)

    assert (process().load("jar").state, process().load_at("jar", 2).state) == (6, 3)


def test_a_log_is_started_only_once(process):
    assert process().create("jar", "header", [1])
    assert process().create("jar", "header", [2]) is None
    with pytest.raises(NoSuchJar):
        process().load("another")


def test_a_command_decided_on_a_stale_state_is_decided_again(process):
    here, there = process(), process()
    here.create("jar", "header", [1])
    add(there, 9)

    with pytest.raises(Overflow):
        add(here, 5)


def test_a_refusal_is_not_believed_of_a_stale_state(process):
    here, there = process(), process()
    here.create("jar", "header", [10])
    add(there, -5)

    assert add(here, 5).state == 10


def test_a_retry_gets_the_first_answer_and_a_reuse_is_refused(process):
    jars, key = process(), IdempotencyKey("a key", "two")
    jars.create("jar", "header", [1])
    add(jars, 2, key)
    add(jars, 3)

    assert add(jars, 2, key).state == 3
    assert jars.load("jar").state == 6
    with pytest.raises(KeyReused):
        add(jars, 4, key._replace(fingerprint="four"))


def test_a_subscriber_that_fails_is_told_again_from_the_outbox(process):
    jars, totals = process(), Totals()
    jars.subscribers.append(totals)
    jars.create("jar", "header", [1])
    add(jars, 0)
    totals.is_down = True

    assert add(jars, 2).state == 3

    totals.is_down = False
    [partition] = jars.store.outbox.next_times()
    assert jars.store.outbox.claim(partition, 10**6, 10)[0] == [Work("jar", 3)]
    jars.publish("jar", 3)
    assert (totals.seen, jars.store.outbox.count()) == ([1, 3], 0)


@pytest.mark.parametrize("length", [PAGE - 1, PAGE, PAGE + 1, 3 * PAGE])
def test_a_long_log_is_read_a_page_at_a_time(process, length):
    behind = process()
    behind.create("jar", "header", [1])
    jar = process().change("jar", lambda jar: [0] * (length - 1))

    assert behind.load("jar").hash == process().load("jar").hash == jar.hash
    pages = list(behind.pages(jar))
    assert max(map(len, pages)) <= PAGE
    assert [entry.version for page in pages for entry in page] == list(range(1, length + 1))
