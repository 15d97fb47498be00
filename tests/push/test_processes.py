"""Streams through real processes."""

import os
import resource
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from service.store import keys
from tests.http.servers import HastyApi, WatchedApi
from tests.http.wire import Wire, request, stream_request
from tests.processes import wait_for
from tests.push.playing import step, versions


def test_a_move_reaches_every_stream_of_every_process_on_one_subscription_each(pair):
    here, there, store = pair
    lea, tom, game = here.duel(options={"visibility": "public", "turn_seconds": 300})
    viewers = [p.via(api.client) for p in (lea, tom, here.client.player()) for api in (here, there)]
    with ExitStack() as stack:
        streams = [stack.enter_context(viewer.stream(game)) for viewer in viewers]
        for _ in range(4):
            game = step(game, lea, tom.via(there.client))
        for viewer, stream in zip(viewers, streams, strict=True):
            assert stream.events_up_to(game["version"]) == viewer.events(game)
        assert store.client.pubsub_numsub(keys.NOTICES)[0][1] == 2


def test_reconnecting_at_every_version_while_moves_arrive_has_no_gap_and_no_repeat(pair):
    here, there, _ = pair
    lea, tom, start = here.duel(level=3)

    def play():
        game = start
        for _ in range(60):
            game = step(game, lea, tom.via(there.client))
        return lea.move(game, "resign").ok["version"]

    def read_to_the_end(stream):
        with stream:
            return [int(id) for _, id, _ in stream]

    with ThreadPoolExecutor(100) as pool:
        playing, readers, last = pool.submit(play), [], 0
        while True:
            viewer, resume = tom.via((here, there)[last % 2].client), {"Last-Event-ID": str(last)}
            stream = viewer.stream(start, headers=resume)
            if stream.status == 204:
                break
            last += 1
            assert next(iter(stream))[1] == str(last)
            readers.append(pool.submit(read_to_the_end, stream))
        assert last == playing.result() > 60
        for first, reader in enumerate(readers, start=2):
            assert reader.result() == list(range(first, last + 1))


def test_a_stream_outlives_a_redis_restart_without_a_gap(pair):
    here, there, store = pair
    lea, tom, game = here.duel()
    with tom.via(there.client).stream(game) as stream:
        game = step(game, lea, tom)
        assert versions(stream.events_up_to(5)) == [1, 2, 3, 4, 5]
        # Stopped, the stream's process is sure to miss the notices of the next moves.
        os.killpg(there.pid, signal.SIGSTOP)
        try:
            store.kill()
            store.start()
            wait_for(lambda: here.client.get("/readyz").status == 200)
            game = step(step(game, lea, tom), lea, tom)
        finally:
            os.killpg(there.pid, signal.SIGCONT)
        assert versions(stream.events_up_to(7)) == [6, 7]
        step(game, lea, tom)
        assert versions(stream.events_up_to(8)) == [8]


def test_sigterm_ends_streams_and_long_polls_cleanly_within_five_seconds(store, tmp_path):
    with WatchedApi(tmp_path, store.url) as api, ThreadPoolExecutor() as pool, ExitStack() as stack:
        lea, tom, game = api.duel()
        streams = [stack.enter_context(lea.stream(game)) for _ in range(20)]
        poll = pool.submit(tom.get, f"/v1/games/{game['id']}/events?after=4&wait=30")
        idle = stack.enter_context(Wire(api.url))
        assert idle.send(request("GET /healthz HTTP/1.1")).answer().status == 200
        wait_for(lambda: api.streams() == 21)
        api.process.terminate()
        assert api.process.wait(5) == 0
        assert [len(list(stream)) for stream in streams] == [4] * 20
        assert (poll.result().ok["items"], poll.result().headers["Connection"]) == ([], "close")
        assert idle.rest() == b""
        assert "Traceback" not in api.log


def open_files(api):
    children = Path(f"/proc/{api.pid}/task/{api.pid}/children")
    if not children.exists():
        pytest.skip("Counting another process's files needs Linux")
    count = 0
    for descriptor in Path(f"/proc/{children.read_text().strip()}/fd").iterdir():
        with suppress(FileNotFoundError):  # The read models' pool opens its files when it likes.
            count += ".sqlite3" not in descriptor.readlink().name
    return count


def test_a_thousand_streams_leave_room_for_moves_and_closing_them_frees_all(store, tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2048)), hard))
    with WatchedApi(tmp_path, store.url, RAMI_MAX_STREAMS=1000) as api:
        lea, tom, game = api.duel()

        def files_but_for_redis():
            return open_files(api) - len(store.client.client_list())

        before = files_but_for_redis()
        with ExitStack() as stack:
            wires = [stack.enter_context(Wire(api.url)) for _ in range(1000)]
            for wire in wires:
                assert wire.send(stream_request(tom, game, "?after=4")).head().status == 200
            assert api.streams() == 1000
            assert tom.get(f"/v1/games/{game['id']}/stream").error == (503, "unavailable")
            step(step(game, lea, tom), lea, tom)
            assert all(b"id: 5\n" in wire.read_to(b"id: 6\n") for wire in wires)
        # Sooner than a heartbeat could find that they have gone.
        wait_for(lambda: api.streams() == 0, 10)
        wait_for(lambda: files_but_for_redis() <= before, 10)
        assert "Traceback" not in api.log


def test_head_and_a_client_that_hangs_up_at_once_hold_no_stream(store, tmp_path):
    with WatchedApi(tmp_path, store.url) as api, Wire(api.url) as wire:
        lea, _, game = api.duel()
        for _ in range(20):
            with Wire(api.url) as brief:
                brief.send(stream_request(lea, game))
            head = wire.send(stream_request(lea, game, method="HEAD")).head()
            assert (head.status, head.headers["Content-Type"]) == (200, "text/event-stream")
        wait_for(lambda: api.streams() == 0, 10)
        assert "Traceback" not in api.log


def test_a_reader_that_stalls_is_dropped_and_delays_no_other(store, tmp_path):
    with HastyApi(tmp_path, store.url, "STALL_SECONDS") as api, Wire(api.url, 1024) as stalled:
        lea, tom, game = api.duel(level=3)
        assert stalled.send(stream_request(tom, game, "?include=game")).head().status == 200
        with lea.stream(game) as healthy:
            for _ in range(100):
                game = step(game, lea, tom)
                assert healthy.events_up_to(game["version"])
            wait_for(lambda: api.streams() == 1, 10)
            assert game["status"] == "playing"
