"""A real process with more to do than it can."""

from contextlib import ExitStack

import pytest

from tests.http.servers import METRICS_TOKEN, HastyApi
from tests.http.wire import Wire, request
from tests.processes import RedisServer

ORIGIN = "https://games.example"


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("overload")
    with (
        RedisServer(folder) as store,
        HastyApi(folder, store.url, "STALL_SECONDS", RAMI_CORS_ORIGINS=ORIGIN) as server,
    ):
        yield server


def test_pipelined_requests_take_turns_with_another_connections(api):
    with Wire(api.url) as greedy, Wire(api.url) as modest:
        greedy.send(request("GET /laborious HTTP/1.1") * 50)
        assert greedy.answer().status == 200
        turn = int(modest.send(request("GET /laborious HTTP/1.1")).answer().headers["Turn"])
        turns = [int(greedy.answer().headers["Turn"]) for _ in range(49)]

    assert turn < max(turns)


def test_overload_gets_problem_documents_but_the_process_is_alive_and_recovers(api):
    with ExitStack() as stack:
        wires = [stack.enter_context(Wire(api.url)) for _ in range(300)]
        for wire in wires[:-2]:
            wire.send(request("GET /laborious HTTP/1.1", f"Origin: {ORIGIN}"))
        wires[-2].send(request("GET /healthz HTTP/1.1"))
        wires[-1].send(request("GET /readyz HTTP/1.1"))
        *answers, alive, ready = [wire.answer() for wire in wires]
        assert wires[-3].send(request("GET /v1/levels HTTP/1.1")).answer().status == 200

    refused = [answer for answer in answers if answer.status != 200]
    assert 0 < len(refused) < len(answers)
    for answer in refused:
        assert answer.error == (503, "unavailable")
        assert answer.headers["Retry-After"] == "1"
        assert answer.headers["Access-Control-Allow-Origin"] == ORIGIN
    assert (alive.ok, ready.ok["status"]) == ({"status": "ok"}, "ok")
    assert "Some will get 503" in api.log
    metrics = api.client.with_token(METRICS_TOKEN).get("/metrics").text
    assert f'route="other",status="503"}} {len(refused)}.0' in metrics
