import threading

import gevent
import pytest

from service.store.client.mailbox import ForGreenlets, ForThreads


@pytest.fixture(params=[ForThreads, ForGreenlets])
def box(request):
    return request.param()


def in_the_background(box, action):
    if isinstance(box, ForGreenlets):
        gevent.spawn(action)
    else:
        threading.Thread(target=action).start()


def test_everything_is_taken_at_once_and_in_order(box):
    for item in (1, None, 3):
        box.put(item)

    assert box.take_all() == [1, None, 3]
    assert box.take_all(0) == []


@pytest.mark.parametrize("timeout", [None, 30])
def test_a_wait_ends_when_something_is_put(box, timeout):
    in_the_background(box, lambda: box.put("news"))

    assert box.take_all(timeout) == ["news"]


def test_a_wait_that_timed_out_takes_nothing_from_the_next(box):
    assert box.take_all(0.001) == []
    in_the_background(box, lambda: box.put("news"))

    assert box.take_all(30) == ["news"]


def test_putting_for_a_greenlet_that_was_killed_while_it_waited_is_harmless():
    box = ForGreenlets()
    waiting = gevent.spawn(box.take_all)
    gevent.idle()
    waiting.kill()

    box.put("late")
    gevent.idle()

    assert box.take_all(0) == ["late"]
