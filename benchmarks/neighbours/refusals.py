"""Bodies that are within the size limit, and hold as many mistakes as fit."""

import json
from collections.abc import Iterator

from benchmarks.neighbours import site
from benchmarks.neighbours.figures import Figure

TIMES = 10
BODIES = {
    "21,000 empty deals": {"deals": [{}] * 21_000},
    "30,000 bots that are numbers": {"bots": [0] * 30_000},
    "30,000 players that are numbers": {"player_ids": [0] * 30_000},
    "A stock of 30,000 numbers": {"deals": [{"stock": [0] * 30_000}]},
    "50 deals of 20 hands of 25 numbers": {"deals": [{"hands": [[0] * 25] * 20}] * 50},
    "7,000 unknown options": {"options": {str(number): 0 for number in range(7000)}},
    "An unknown field with a 60 KB name": {"a" * 60_000: 0},
}


def measure() -> Iterator[Figure]:
    with site.running() as back_end:
        guest = back_end.api.client.player()
        bodies = {
            name: json.dumps({"level": 1, **fields}, separators=(",", ":")).encode()
            for name, fields in BODIES.items()
        }
        longest = 0
        for name, body in bodies.items():
            before = back_end.cpu_seconds()["api"]
            answers = [guest.post("/v1/games", body) for _ in range(TIMES)]
            spent = back_end.cpu_seconds()["api"] - before
            assert {answer.status for answer in answers} == {422}, answers[0].text[:200]
            longest = max(longest, len(answers[0].text))
            yield Figure(f"{name}: CPU for a refusal", spent / TIMES * 1000, "ms", at_most=20)
        yield Figure("The longest answer", longest / 1000, "KB", at_most=4)

        with site.Bystander(back_end) as others:
            for body in [*bodies.values()] * TIMES:
                guest.post("/v1/games", body)
        yield others.figure("One refusal after another")
