import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from service.application.tournaments import crowds
from tests.processes import wait_for


@pytest.mark.parametrize("fails", [False, True])
def test_all_who_arrive_during_a_slow_read_share_the_next_one(monkeypatch, fails):
    queue, numbers, may_finish, arrived = crowds._Queue(), count(1), threading.Event(), []
    real_lock = queue.lock

    class WatchedLock:
        def __enter__(self):
            arrived.append(real_lock)
            real_lock.acquire()

        def __exit__(self, *_):
            real_lock.release()

    def read():
        number = next(numbers)
        began.set()
        may_finish.wait()
        if fails:
            raise LookupError(number)
        return number

    queue.lock, began = WatchedLock(), threading.Event()
    monkeypatch.setattr(crowds, "_queue", lambda name: queue)
    with ThreadPoolExecutor(31) as pool:
        readers = [pool.submit(crowds.read_together, "names", read)]
        began.wait()
        readers += [pool.submit(crowds.read_together, "names", read) for _ in range(30)]
        wait_for(lambda: len(arrived) == 31)
        may_finish.set()

    got = [each.exception().args[0] if fails else each.result() for each in readers]
    assert got == [1] + [2] * 30
