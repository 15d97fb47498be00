import pytest
from msgspec.structs import replace
from redis.exceptions import ConnectionError

from service.eventsourcing import chain
from service.eventsourcing.errors import UnreadableLog
from service.eventsourcing.event_store import Append, IdempotencyKey, KeyUse
from service.game import Create, Draft, Draw, Expire, Forfeit, Game, Join, Options, Seed, play
from service.game.table import Header, chained
from service.store import keys
from service.store.logs import event_store as logs
from service.store.logs.schedule import Work

ID = "0123456789abcdef0123"
HEADER = Header(Seed(bytes(range(32))), "public", creator="a", reference="Caméléon {x} 🦎")
NOW = 1_800_000_000_000
KEY = IdempotencyKey("a key", "fingerprint")


class History:
    """Makes appends that follow one another, without storing them."""

    def __init__(self):
        self.game, self.hash = Game(HEADER.seed), chain.origin(ID)

    def append(self, *commands, at=NOW, **extras):
        draft, version, head = Draft(self.game, at), self.game.version, self.hash
        for command in commands:
            play(draft, command)
        entries = chained(HEADER.seed, head, version, draft.events, at)
        self.game, self.hash = draft.game, entries[-1].hash
        return Append(ID, HEADER, version, head, entries, **extras)

    def opening(self, options=None, **extras):
        create = Create(ID, 1, 3, options or Options())
        return self.append(create, Join("a"), Join("b"), Join(None, "easy"), **extras)


@pytest.mark.parametrize("turn_seconds", [60, 0])
def test_entries_and_header_come_back_as_they_went_in(store, turn_seconds):
    history = History()
    appends = [history.opening(Options(turn_seconds=turn_seconds))]
    appends += [history.append(Forfeit(1)), history.append(Expire(), at=NOW + 10**10)]

    assert all(store.logs.append(append) for append in appends)

    assert store.logs.read(ID) == (HEADER, [entry for a in appends for entry in a.entries])


def test_a_range_of_a_log_has_no_header(store):
    opening = History().opening()
    store.logs.append(opening)

    assert store.logs.read(ID, 2, 3) == (None, opening.entries[1:3])


def test_a_game_that_does_not_exist_has_an_empty_log(store):
    assert store.logs.read(ID) == (None, [])
    assert not store.logs.exists(ID)


def test_an_append_behind_the_head_writes_nothing(rami, store):
    opening = History().opening(due_at=NOW + 1)
    store.logs.append(opening)
    before = rami.snapshot()

    assert not store.logs.append(replace(opening, due_at=NOW + 2, outbox_at=NOW, key=KEY))
    assert rami.snapshot() == before


def test_the_same_version_with_another_hash_is_not_the_head(store):
    true, other = History(), History()
    store.logs.append(true.opening())
    other.opening(at=NOW + 1)

    assert not store.logs.append(other.append(Draw(0, "stock")))
    assert store.logs.append(true.append(Draw(0, "stock")))


def test_a_key_is_remembered_for_a_day_and_admits_no_second_append(store, redis):
    history = History()
    store.logs.append(history.opening(key=KEY))

    assert store.logs.key_use(ID, KEY) == KeyUse("fingerprint", 5)
    assert 86_000 < redis.ttl(keys.key_use(ID, KEY.scope)) <= 86_400
    assert not store.logs.append(history.append(Draw(0, "stock"), key=KEY))


def test_each_append_replaces_the_games_due_work(store):
    history = History()
    store.logs.append(history.opening(due_at=NOW + 1))
    store.logs.append(history.append(Draw(0, "stock"), due_at=NOW + 2))

    [(partition, at)] = store.due.next_times().items()
    assert (at, store.due.count()) == (NOW + 2, 1)
    assert store.due.claim(partition, at, 10)[0] == [Work(ID, 6)]

    store.logs.append(history.append(Forfeit(0)))
    assert store.due.count() == 0


def test_outbox_work_stays_until_it_is_settled(store):
    history = History()
    store.logs.append(history.opening(outbox_at=NOW))
    store.logs.append(history.append(Draw(0, "stock")))
    assert store.outbox.count() == 1

    store.outbox.settle([Work(ID, 5)])
    assert store.outbox.count() == 0


def test_an_append_works_after_redis_has_forgotten_its_scripts(store, redis):
    history = History()
    store.logs.append(history.opening())
    redis.script_flush()

    assert store.logs.append(history.append(Draw(0, "stock")))


@pytest.mark.parametrize("first_try_landed", [True, False])
def test_an_append_whose_connection_drops_counts_once(store, monkeypatch, first_try_landed):
    script = logs._APPEND

    def drop_once(*args):
        monkeypatch.setattr(logs, "_APPEND", script)
        if first_try_landed:
            script(*args)
        raise ConnectionError

    monkeypatch.setattr(logs, "_APPEND", drop_once)
    opening = History().opening()

    assert store.logs.append(opening)
    assert store.logs.read(ID)[1] == opening.entries


def test_a_damaged_entry_is_named(store, redis):
    store.logs.append(History().opening())
    redis.xadd(keys.log(ID), {"hash": b"x", "event": b"[1,"}, id="6-0")

    with pytest.raises(UnreadableLog, match="Event 6"):
        store.logs.read(ID)


def test_every_game_can_be_found(rami, store):
    guest = rami.guest()
    ids = {guest.create()["id"] for _ in range(5)}

    assert set(store.logs.ids()) == ids
