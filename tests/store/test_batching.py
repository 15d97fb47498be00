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


def test_an_error_among_replies_that_came_together_belongs_to_its_own_command(redis):
    batch = pipeline(redis).set("key", "text").incr("key").get("missing").get("key")

    stored, error, missing, text = batch.execute(raise_on_error=False)

    assert (stored, missing, text) == (True, None, b"text")
    assert isinstance(error, ResponseError)


def test_a_connection_that_redis_closed_while_it_was_idle_is_replaced_unnoticed(redis):
    own_id = redis.client_id()
    other = redis.connection_pool.make_connection()
    other.send_command("CLIENT", "KILL", "ID", own_id)
    assert other.read_response() == 1
    other.disconnect()

    assert redis.client_id() != own_id
