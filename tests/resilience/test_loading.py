"""A process that starts while Redis is away, or is still reading its files."""

import os
import signal
from pathlib import Path

import pytest
import redis

from tests.clients import Client
from tests.processes import DURABLE, Api, Rami, RedisServer, Worker, free_port, program, wait_for
from tests.starting.machine import play_a_bot, write_program

#: A millisecond for each key, with answers in between, until `finish_loading`.
SLOWLY = ("--key-load-delay", "1000", "--loading-process-events-interval-bytes", "1024")


def fill(client):
    """With enough keys to take minutes, in the snapshot that the append-only file starts from."""
    client.eval("for n = 1, 200000 do redis.call('SET', n, n) end", 0)
    client.bgrewriteaof()
    busy = ("aof_rewrite_in_progress", "aof_rewrite_scheduled")
    wait_for(lambda: not any(map(client.info("persistence").get, busy)))


def finish_loading(client):
    client.config_set("key-load-delay", 0)


def assert_alive_but_closed(client, cause):
    assert client.get("/healthz").ok == {"status": "ok"}
    for answer in (client.get("/readyz"), client.post("/v1/players", {"name": "Léa"})):
        assert answer.error == (503, "unavailable")
        assert cause in answer.json["detail"]
        assert "127.0.0.1" not in answer.text
        assert answer.headers["Retry-After"] == "1"


class LoadingRedis(RedisServer):
    def is_ready(self):
        try:
            return self.client.info("persistence")
        except redis.RedisError:
            return False


def test_the_api_and_a_worker_wait_for_a_redis_that_is_loading_and_say_so(tmp_path):
    with LoadingRedis(tmp_path, *DURABLE, *SLOWLY) as store:
        wait_for(lambda: not store.client.info("persistence")["loading"])
        fill(store.client)
    with store, Worker(tmp_path, store.url) as worker, Api(tmp_path, store.url) as api:
        assert_alive_but_closed(api.client, "Redis is loading")
        wait_for(lambda: "Redis is loading" in worker.log)
        assert api.log.count("Redis is loading") == 1

        finish_loading(store.client)

        wait_for(lambda: api.client.get("/readyz").status == 200)
        play_a_bot(api.client)


class ServeOnPort(Rami):
    """Ready once it answers, which is before it prints its address."""

    def is_ready(self):
        return "Answering 503" in self.log


def test_rami_serve_answers_while_its_own_redis_loads(tmp_path):

    with Rami(tmp_path) as rami:
        store = redis.Redis.from_url((rami.data_dir / "store.url").read_text(), protocol=2)
        fill(store)
    slow = f'exec {program("redis-server", "valkey-server")} "$@" {" ".join(SLOWLY)}'
    write_program(tmp_path / "redis-server", slow)

    port = free_port()
    with ServeOnPort(tmp_path, port=port, PATH=tmp_path) as rami:
        client = Client.over_http(f"http://127.0.0.1:{port}")
        assert_alive_but_closed(client, "Redis is loading")

        store = redis.Redis.from_url((rami.data_dir / "store.url").read_text(), protocol=2)
        finish_loading(store)

        wait_for(lambda: rami.log.count("Rami is at") == 2)
        play_a_bot(client)


def test_an_api_process_that_is_replaced_while_redis_is_away_answers_meanwhile(tmp_path):
    with RedisServer(tmp_path) as store, Api(tmp_path, store.url) as api:
        children = Path(f"/proc/{api.pid}/task/{api.pid}/children")
        if not children.exists():
            pytest.skip("Finding another process's children needs Linux")
        store.stop()
        os.kill(int(children.read_text()), signal.SIGKILL)
        wait_for(lambda: "Cannot reach Redis" in api.log)

        assert_alive_but_closed(api.client, "The store is unavailable")

        store.start()
        wait_for(lambda: api.client.get("/readyz").status == 200)
        assert api.client.player().token
