import pytest

from service.store.logs.schedule import FIRST_LEASE, LONGEST_LEASE, Work
from tests.processes import wait_for


@pytest.fixture
def due(rami):
    """A game's timeout: its work, its partition and its time."""
    *_, game = rami.duel()
    [(partition, at)] = rami.store.due.next_times().items()
    return Work(game["id"], game["version"]), partition, at


def test_work_cannot_be_claimed_a_millisecond_early(store, due):
    _, partition, at = due

    assert store.due.claim(partition, at - 1, 10) == ([], at)


def test_a_claim_hides_work_until_its_lease_runs_out(store, due):
    work, partition, at = due

    assert store.due.claim(partition, at, 10) == ([work], at + FIRST_LEASE)
    assert store.due.claim(partition, at + FIRST_LEASE - 1, 10)[0] == []
    assert store.due.claim(partition, at + FIRST_LEASE, 10)[0] == [work]


def test_work_that_keeps_failing_backs_off_up_to_a_limit(store, due):
    _, partition, at = due
    leases = []
    for _ in range(7):
        _, until = store.due.claim(partition, at, 10)
        leases.append(until - at)
        at = until

    assert leases == [FIRST_LEASE * n for n in (1, 2, 4, 8)] + [LONGEST_LEASE] * 3


def test_a_late_acknowledgement_leaves_the_next_turns_timer(rami, store, due):
    work, _, _ = due
    rami.work(after=65)

    store.due.settle([work])

    assert store.due.count() == 1


def test_work_that_is_due_soon_wakes_the_dispatchers(rami, store):
    alarms = store.due.alarms()
    wait_for(lambda: alarms.receive(0.1) == "")

    rami.portal().create(bots=["easy", "easy"])

    partition, at = wait_for(lambda: alarms.receive(0.1)).split()
    assert store.due.next_times() == {partition: int(at)}
    alarms.close()
