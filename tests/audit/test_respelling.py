"""An export that went through a generated client is the same record."""

import copy
from datetime import datetime, timedelta, timezone

import pytest

from service.audit.reading import Unreadable
from service.game.events import EVENT_TYPES
from tests.audit.exports import KEPT, audit_of, fixture, remade

EVERY_FIELD = {name for kind in EVENT_TYPES.values() for name in kind.__struct_fields__}


def with_times(spell):
    def rewrite(value, name=None):
        if isinstance(value, dict):
            return {key: rewrite(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [rewrite(item) for item in value]
        is_time = value and name in ("at", "deadline")
        return spell(datetime.fromisoformat(value)) if is_time else value

    return rewrite


def without_nulls(value):
    if isinstance(value, dict):
        return {name: without_nulls(item) for name, item in value.items() if item is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def with_every_field(export):
    events = [{**e, "data": dict.fromkeys(EVERY_FIELD) | e["data"]} for e in export["events"]]
    return {**export, "events": events}


CLIENTS = {
    "Python's times": with_times(datetime.isoformat),
    "local times": with_times(lambda at: str(at.astimezone(timezone(timedelta(hours=2))))),
    "nulls dropped": without_nulls,
    "nulls added": with_every_field,
}


@pytest.mark.parametrize("client", CLIENTS)
def test_an_honest_export_passes_with_its_origin_verified(client):
    for name in KEPT:
        export = fixture(name)
        saved = CLIENTS[client](export)
        assert saved != export
        audit = audit_of(saved, [export["key_id"]])
        assert (audit.finding, audit.origin_verified) == (None, True), name


@pytest.mark.parametrize("client", CLIENTS)
def test_a_change_is_still_caught_at_its_event(client):
    export = fixture("example-game")
    export["events"][5]["data"]["card"] = "12"
    finding = audit_of(CLIENTS[client](export), None).finding
    assert (finding.check, finding.version) == ("chain", 6)


def test_a_client_that_loses_the_milliseconds_makes_it_unreadable_and_not_unsound():
    export = copy.deepcopy(fixture("cancelled"))
    for event in export["events"]:
        event["at"] = "2027-01-15T08:00:00.250Z"
    saved = with_times(lambda at: at.isoformat(timespec="seconds"))(remade(export))
    with pytest.raises(Unreadable, match="no sign of cheating"):
        audit_of(saved)


def test_a_client_that_renames_the_fields_makes_it_unreadable_and_not_unsound():
    names = {"game_id": "gameId", "key_id": "keyId"}
    saved = {names.get(name, name): value for name, value in fixture("cancelled").items()}
    with pytest.raises(Unreadable, match="renamed the export's fields"):
        audit_of(saved)


def test_a_server_that_itself_signs_another_spelling_is_not_excused():
    assert audit_of(remade(without_nulls(fixture("cancelled")))).finding.check == "form"
