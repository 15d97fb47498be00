"""Logs outlive the code: what a later release adds must change nothing that was written before."""

import json
from pathlib import Path

import msgspec
import pytest

from service import game as g
from service.eventsourcing.chain import Entry
from service.game.events import EVENT_TYPES, _Record
from service.game.table import Header
from service.game.versions import RULES, RULES_VERSION
from service.store.logs import codec

EXPORTS = sorted(Path(__file__).parents[1].glob("fixtures/format-*/exports/*.json"))
KEPT_EVENTS = [event for path in EXPORTS for event in json.loads(path.read_text())["events"]]


def with_one_more_field(kind):
    return msgspec.defstruct(kind.__name__, [("added_later", int, 0)], bases=(kind,), frozen=True)


def test_a_new_field_or_option_changes_neither_what_a_kept_event_hashes_nor_how_it_is_stored():
    later = {name: with_one_more_field(kind) for name, kind in EVENT_TYPES.items()}
    later_options, header = with_one_more_field(g.Options), Header(g.Seed(bytes(32)), "portal")
    assert KEPT_EVENTS

    for kept in KEPT_EVENTS:
        today = g.event_from(kept["type"], kept["data"])
        event = msgspec.convert(kept["data"], later[kept["type"]])
        if kept["type"] == "created":
            options = msgspec.convert(kept["data"]["options"], later_options)
            event = msgspec.structs.replace(event, options=options)

        assert json.loads(json.dumps(g.data_of(event))) == kept["data"]
        stored = [codec.encode(Entry(kept["version"], 0, e, ""), header) for e in (event, today)]
        assert stored[0] == stored[1]


def test_the_newest_rules_write_every_option():
    assert set(RULES[RULES_VERSION].options) == set(g.Options.__struct_fields__)


class Peeked(_Record, frozen=True):
    type = "peeked"
    seat: int
    card: str


@pytest.mark.parametrize("seat", [0, None])
def test_an_event_that_declares_nothing_public_shows_nothing(seat):
    assert g.data_seen_by(Peeked(0, "7"), seat) == {"seat": None, "card": None}


def test_an_entry_shows_only_the_data_that_it_is_given():
    assert Entry(1, 0, g.Drew(0, "stock", "7"), "hash").document({})["data"] == {}
