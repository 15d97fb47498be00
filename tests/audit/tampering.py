"""Every way to change one thing in an export's events, as a Hypothesis strategy."""

import json
from functools import cache

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from service import game as g
from service.game.events import EVENT_TYPES
from tests.audit.exports import export_of
from tests.game.chance import chance_games

seeded = settings(
    max_examples=300,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)

WORDS = ["stock", "discard", "resigned", "timeouts", "points", "forfeit", "abandoned", "cancelled"]
TIMES = ["2027-01-15T08:00:00.000Z", "2027-02-30T08:00:00.000Z", "9999-12-31T23:59:59.999Z"]
ANYTHING = st.one_of(
    st.sampled_from([None, True, False, [], {}, "", 2**53 - 1, "\x1b[2J", [[]], *TIMES]),
    st.integers(-1, 4),
    st.sampled_from([*g.ALL_CARDS, *EVENT_TYPES, *WORDS]),
)


@cache
def short_exports():
    """As text, so that each example gets a copy of its own."""
    return [json.dumps(export_of(table)) for table in chance_games() if len(table.log) < 70]


def places_in(value):
    """Each (container, key) under a JSON value."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def near(value):
    """Changes that keep the type, and so get past the check of an event's form."""
    if type(value) is int:
        return st.sampled_from([value - 1, value + 1])
    if value in g.ALL_CARDS:
        return st.sampled_from(g.ALL_CARDS)
    if isinstance(value, list):
        return st.sampled_from([value[::-1], value[1:], value + value[:1]])
    if isinstance(value, str) and value.endswith("Z"):
        return st.just(f"{value[:-2]}{(int(value[-2]) + 1) % 10}Z")
    return ANYTHING


@st.composite
def tampered(draw):
    """An export with an event changed, dropped, repeated or swapped, and where it first differs."""
    text = short_exports()[draw(st.integers(0, len(short_exports()) - 1))]
    export = json.loads(text)
    events, honest = export["events"], json.loads(text)["events"]
    place, other = draw(st.permutations(range(len(events))))[:2]
    match draw(st.sampled_from(["change", "change", "change", "drop", "repeat", "swap"])):
        case "change":
            places = list(places_in(events[place]))
            holder, key = places[draw(st.integers(0, len(places) - 1))]
            old = json.dumps(holder[key])
            values = st.one_of(near(holder[key]), ANYTHING)
            holder[key] = draw(values.filter(lambda new: json.dumps(new) != old))
        case "drop":
            del events[place]
        case "repeat":
            events.insert(draw(st.sampled_from([place, other])), events[place])
        case "swap":
            events[place], events[other] = events[other], events[place]
    same = [json.dumps(a) == json.dumps(b) for a, b in zip(events, honest, strict=False)]
    return export, [*same, False].index(False) + 1
