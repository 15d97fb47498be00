"""Tables with 50 scripted deals, the largest that a guest can make."""

from collections.abc import Iterator

from benchmarks import rig
from benchmarks.neighbours import site
from benchmarks.neighbours.figures import Figure
from service.game import LEVELS
from tests.clients import Answer, Client

#: A minute's requests. It is also more than the API's cache should hold of such tables.
MOST_TABLES = 1200
SCHOOL = 300
#: A lesson of short games: one every three minutes, for each pupil.
TABLES_EACH = 20


def measure() -> Iterator[Figure]:
    with site.running(limits=True) as back_end:
        yield from _one_guest(back_end, "One guest who keeps them", leaves=False)
        yield from _one_guest(back_end, "One guest who leaves each", leaves=True)
    with site.running(limits=True) as back_end:
        pupils = [back_end.api.client.player() for _ in range(SCHOOL)]
        answers = (_make(pupil, {}, leaves=True) for _ in range(TABLES_EACH) for pupil in pupils)
        refused = sum(answer.status != 201 for answer in answers)
        what = f"A school of {SCHOOL} at one address, {TABLES_EACH} tables each: refused"
        yield Figure(what, refused, at_most=0)
    with site.running() as back_end:
        guest, before = back_end.api.client.player(), back_end.resident_bytes()["api"]
        for _ in range(MOST_TABLES):
            assert _make(guest, _scripted(), leaves=False).ok
        growth = (back_end.resident_bytes()["api"] - before) / site.MB
        yield Figure(f"{MOST_TABLES:,} with limits off: the API grows", growth, "MB", at_most=100)


def _one_guest(back_end: rig.Rig, who: str, *, leaves: bool) -> Iterator[Figure]:
    guest, before, made = back_end.api.client.player(), _stored(back_end), 0
    while made < MOST_TABLES and (answer := _make(guest, _scripted(), leaves=leaves)).status == 201:
        made += 1
    # The limit on requests would stop them too, but only until the next minute.
    is_limited = answer.status == 429 and "table" in answer.json["detail"]
    yield Figure(f"{who}: tables made", made)
    yield Figure(f"{who}: stopped by a limit on tables", is_limited, at_least=1)
    yield Figure(f"{who}: Redis grows", (_stored(back_end) - before) / site.MB, "MB")


def _make(player: Client, fields: dict[str, object], *, leaves: bool) -> Answer:
    answer = player.post("/v1/games", {"level": 3, **fields})
    if leaves and answer.status == 201:
        player.move(answer.json, "leave")
    return answer


def _scripted() -> dict[str, object]:
    deck, size = LEVELS[3].deck, LEVELS[3].hand_size
    hands, rest = [deck[:size], deck[size : 2 * size]], deck[2 * size :]
    return {"deals": [{"hands": hands, "face_up": rest[0], "stock": rest[1:]}] * 50}


def _stored(back_end: rig.Rig) -> int:
    return back_end.redis.client.info("memory")["used_memory"]
