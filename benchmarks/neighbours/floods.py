"""More requests than a process can answer: on one connection, and on many."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import uvloop

from benchmarks.neighbours import raw, site
from benchmarks.neighbours.crowd import PATIENCE_SECONDS, Crowd
from benchmarks.neighbours.figures import Figure, p99

PIPELINED = 50_000
TIMES_CAPACITY = 2.7
OVERLOAD_SECONDS = 15
#: The server takes a short overload for a burst, and answers all of it.
SETTLING_SECONDS = 3


def measure_pipelining() -> Iterator[Figure]:
    last = raw.request("GET /healthz")
    flood = last.replace(b"Connection: close\r\n", b"") * (PIPELINED - 1) + last
    with site.running() as back_end, site.Bystander(back_end) as others:
        assert uvloop.run(raw.send(back_end.port, flood, patience=120)) == 200
    yield others.figure(f"{PIPELINED:,} pipelined requests")


def measure_overload() -> Iterator[Figure]:
    """Each of 50 callers has a token of their own, and each request a new connection."""
    with site.running() as back_end:
        pages, reads = [], []
        for player in [back_end.api.client.player() for _ in range(50)]:
            games = [player.create(2, options={"turn_seconds": 0}) for _ in range(20)]
            pages.append(raw.request("GET /v1/games?player_id=me", player.token))
            reads.append(raw.request(f"GET /v1/games/{games[0]['id']}", player.token))
        yield from _overload_with(back_end.port, "A page of 20 games", pages, least_served=70)
        yield from _overload_with(back_end.port, "One game", reads, least_served=50)


def _overload_with(
    port: int, kind: str, requests: list[bytes], least_served: int
) -> Iterator[Figure]:
    capacity, crowd = _capacity(port, requests), Crowd(port, requests)
    began = time.monotonic()
    crowd.ask(capacity * TIMES_CAPACITY, OVERLOAD_SECONDS)
    with ThreadPoolExecutor(1) as thread:
        recovery = thread.submit(_seconds_to_recover, port, requests[0])
        crowd.wait()
    settled = [result for result in crowd.results if result.sent_at >= began + SETTLING_SECONDS]
    one_percent = capacity * (OVERLOAD_SECONDS - SETTLING_SECONDS) / 100
    served = sum(result.status == 200 for result in settled)
    refusals = [result.seconds for result in settled if result.status == 503]
    yield Figure(f"{kind}: capacity", capacity, "/s")
    yield Figure(f"{kind}: offered, of capacity", len(settled) / one_percent, "%", at_least=260)
    yield Figure(f"{kind}: served, of capacity", served / one_percent, "%", at_least=least_served)
    yield p99(f"{kind}: time to a 503", refusals, at_most_ms=1000)
    yield Figure(f"{kind}: neither 200 nor 503", len(settled) - served - len(refusals), at_most=0)
    yield Figure(f"{kind}: recovery, to 20 answers in 100 ms", recovery.result(), "s", at_most=2)


def _capacity(port: int, requests: list[bytes], seconds: float = 4) -> float:
    crowd = Crowd(port, requests)
    crowd.ask(rate=10**6, seconds=seconds, at_once=len(requests))
    crowd.wait()
    return sum(result.status == 200 for result in crowd.results) / seconds


def _seconds_to_recover(port: int, data: bytes) -> float:
    began, good = time.monotonic(), list[float]()
    while len(good) < 20 and (sent_at := time.monotonic()) < began + 60:
        status = uvloop.run(raw.send(port, data, PATIENCE_SECONDS))
        good = [*good, sent_at] if status == 200 and time.monotonic() - sent_at < 0.1 else []
    return (good[0] if good else time.monotonic()) - began
