import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis.exceptions import ResponseError

from service.store.client.connection import pipeline


@pytest.fixture
def backend():
    return "batching"


def test_concurrent_callers_each_get_their_own_replies_and_their_own_errors(redis):
    def call(number):
        key = f"key {number}"
        assert pipeline(redis).set(key, f"é{number}").get(key).execute()[1].decode() == f"é{number}"
        with pytest.raises(ResponseError, match="not an integer"):
            redis.incr(key)
        return redis.echo(number)

    with ThreadPoolExecutor(20) as pool:
        assert list(map(int, pool.map(call, range(500)))) == list(range(500))


def test_a_command_that_cannot_be_sent_fails_alone(redis):
    with pytest.raises(TypeError):
        redis.set("key", object())

    assert redis.ping()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_sends_for_itself(redis):
    redis.ping()
    child = multiprocessing.get_context("fork").Process(target=redis.set, args=["from", "child"])

    child.start()
    child.join(30)
    child.kill()

    assert redis.get("from") == b"child"
