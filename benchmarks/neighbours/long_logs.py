"""Everything that reads the whole of a very long log, forty at once."""

import asyncio
import socket
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack

import uvloop

from benchmarks import rig
from benchmarks.neighbours import long_game, raw, site
from benchmarks.neighbours.figures import Figure

AT_ONCE = 40
STALLED = 100
#: Less than the 10 s after which the server drops a stalled reader.
STALL_SECONDS = 8
PATIENCE_SECONDS = 300
#: What "bounded" is taken to mean, above the memory of the idle back end with the log in it.
MOST_GROWTH_MB = {"api": 100, "redis": 50}


def measure(events: int) -> Iterator[Figure]:
    with site.running() as back_end, ThreadPoolExecutor() as threads:
        game = uvloop.run(long_game.play(back_end.api.client, back_end.port, events))
        yield Figure("Events in the log", game.version)
        path, idle = f"/v1/games/{game.id}", back_end.resident_bytes()
        stream = raw.request(f"GET {path}/stream?after=0", game.token)
        readings = {
            "?at=": [
                raw.request(f"GET {path}?at={game.version - 1 - n}", game.token)
                for n in range(AT_ONCE)
            ],
            "retries": [raw.request(f"POST {path}/resign", game.token, {}, long_game.KEY)]
            * AT_ONCE,
            "streams from 0": [stream] * AT_ONCE,
            "exports": [raw.request(f"GET {path}/export", game.token)] * AT_ONCE,
            "reviews": [raw.request(f"GET {path}/review", game.token)] * AT_ONCE,
        }
        peaks = dict(idle)
        for name, requests in readings.items():
            with site.Bystander(back_end) as others:
                reading = threads.submit(uvloop.run, _all_at_once(back_end.port, requests))
                _note_peaks(back_end, peaks, reading)
            yield others.figure(f"{AT_ONCE} {name}")
            yield Figure(f"{AT_ONCE} {name}: served", reading.result().count(200), at_least=1)
        with site.Bystander(back_end) as others:
            _note_peaks(back_end, peaks, threads.submit(_stall, back_end.port, stream))
        yield others.figure(f"{STALLED} stalled readers")
        for name, most in MOST_GROWTH_MB.items():
            growth = (peaks[name] - idle[name]) / site.MB
            yield Figure(f"Peak growth in resident memory: {name}", growth, "MB", at_most=most)


async def _all_at_once(port: int, requests: list[bytes]) -> list[int]:
    return await asyncio.gather(*(raw.send(port, data, PATIENCE_SECONDS) for data in requests))


def _stall(port: int, request: bytes) -> None:
    with ExitStack() as stack:
        for _ in range(STALLED):
            stack.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(request)
        time.sleep(STALL_SECONDS)


def _note_peaks(back_end: rig.Rig, peaks: dict[str, int], until: Future) -> None:
    while not until.done():
        time.sleep(0.1)
        for name, size in back_end.resident_bytes().items():
            peaks[name] = max(peaks[name], size)
    until.result()
