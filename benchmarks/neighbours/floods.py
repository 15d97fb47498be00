"""More requests than a process can answer: on one connection, and on many."""

import asyncio
import time
from collections.abc import Iterator
from typing import NamedTuple

import uvloop

from benchmarks.neighbours import raw, site
from benchmarks.neighbours.figures import Figure, p99

PIPELINED = 50_000
TIMES_CAPACITY = 2.7
OVERLOAD_SECONDS = 15
#: The server takes a short overload for a burst, and answers all of it.
SETTLING_SECONDS = 3
PATIENCE_SECONDS = 5


class Result(NamedTuple):
    sent_at: float
    seconds: float
    status: int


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
        yield from _overload_with(back_end.port, "A page of 20 games", pages)
        yield from _overload_with(back_end.port, "One game", reads)


def _overload_with(port: int, kind: str, requests: list[bytes]) -> Iterator[Figure]:
    capacity = uvloop.run(_capacity(port, requests))
    results, recovery = uvloop.run(_overload(port, requests, capacity * TIMES_CAPACITY))
    settled = [result for result in results if result.sent_at >= SETTLING_SECONDS]
    one_percent = capacity * (OVERLOAD_SECONDS - SETTLING_SECONDS) / 100
    served = sum(result.status == 200 for result in settled)
    refusals = [result.seconds for result in settled if result.status == 503]
    yield Figure(f"{kind}: capacity", capacity, "/s")
    yield Figure(f"{kind}: offered, of capacity", len(settled) / one_percent, "%", at_least=260)
    yield Figure(f"{kind}: served, of capacity", served / one_percent, "%", at_least=50)
    yield p99(f"{kind}: time to a 503", refusals, at_most_ms=1000)
    yield Figure(f"{kind}: neither 200 nor 503", len(settled) - served - len(refusals), at_most=0)
    yield Figure(f"{kind}: recovery, to 20 answers within 100 ms", recovery, "s", at_most=2)


async def _capacity(port: int, requests: list[bytes], seconds: float = 4) -> float:
    until = time.monotonic() + seconds

    async def keep_asking(data: bytes) -> int:
        served = 0
        while time.monotonic() < until:
            served += await raw.send(port, data, PATIENCE_SECONDS) == 200
        return served

    return sum(await asyncio.gather(*map(keep_asking, requests))) / seconds


async def _overload(port: int, requests: list[bytes], rate: float) -> tuple[list[Result], float]:
    began, asked = time.monotonic(), list[asyncio.Task[Result]]()

    async def ask(data: bytes) -> Result:
        sent_at = time.monotonic()
        status = await raw.send(port, data, PATIENCE_SECONDS)
        return Result(sent_at - began, time.monotonic() - sent_at, status)

    while (elapsed := time.monotonic() - began) < OVERLOAD_SECONDS:
        while len(asked) < elapsed * rate:
            asked.append(asyncio.create_task(ask(requests[len(asked) % len(requests)])))
        await asyncio.sleep(0.002)

    good = list[Result]()
    while len(good) < 20 and time.monotonic() < began + OVERLOAD_SECONDS + 60:
        result = await ask(requests[0])
        good = [*good, result] if result.status == 200 and result.seconds < 0.1 else []
    recovered_at = good[0].sent_at if good else time.monotonic() - began
    return await asyncio.gather(*asked), recovered_at - OVERLOAD_SECONDS
