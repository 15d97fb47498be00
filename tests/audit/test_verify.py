import copy
import re

import pytest
from hypothesis import given
from msgspec.structs import replace

from service import game as g
from service.audit.keyring import Keyring
from service.audit.reading import Unreadable
from service.audit.verify import Receipt, verify_log
from tests.audit.exports import KEYRING, audit_of, entries_of, export_of, remade, signed
from tests.audit.tampering import places_in, seeded, tampered
from tests.game.chance import chance_game, chance_games
from tests.game.tables import Table, seed_of


def short_game(moves=3, pile="stock"):
    table = Table.dealt(level=2)
    table.pass_turns()
    table.pass_turns(moves - 1, pile)
    table.do(g.Forfeit(0))
    return table


def test_honest_games_always_pass():
    for table in chance_games():
        audit = audit_of(export_of(table))
        assert (audit.finding, audit.origin_verified) == (None, True)
        assert [entry.event for entry in audit.entries] == table.events


@seeded
@given(tampered())
def test_changing_dropping_repeating_or_swapping_any_event_fails_at_that_event(case):
    export, version = case
    try:
        audit = audit_of(export, trusted=None)
    except Unreadable as error:
        assert "rules version" in str(error)  # noqa: PT017
    else:
        assert audit.finding.version == version
        assert len(audit.entries) == version - 1


def test_no_field_of_any_event_can_be_left_out_even_by_the_server():
    honest = export_of(short_game())
    for number in range(len(list(places_in(honest["events"])))):
        export = copy.deepcopy(honest)
        holder, key = list(places_in(export["events"]))[number]
        if isinstance(holder, dict):
            del holder[key]
            assert audit_of(signed(export)).finding.check == "form", key


@pytest.mark.parametrize("place", [lambda e: e, lambda e: e["data"], lambda e: e["data"]["next"]])
def test_a_field_cannot_be_added_to_an_event(place):
    export = export_of(short_game())
    place(export["events"][3])["note"] = "seat 0 won"
    finding = audit_of(export).finding
    assert (finding.check, finding.version) == ("form", 4)
    assert "note" in finding.reason


@pytest.mark.parametrize(
    "at",
    [
        "2027-01-15T08:00:00Z",
        "2027-01-15T09:00:00.000+01:00",
        "2027-01-15T08:00:00.000",
        "2027-13-15T08:00:00.000Z",
        "1969-12-31T23:59:59.999Z",
        "9999-12-31T23:59:59.999Z",
    ],
)
def test_a_time_has_one_spelling_and_a_range(at):
    export = export_of(short_game())
    for event in export["events"]:
        event["at"] = at
    assert "is not a time like" in audit_of(remade(export)).finding.reason


def test_another_seed_fails_against_the_commitment():
    export = {**export_of(short_game()), "seed": seed_of("another").secret.hex()}
    assert audit_of(remade(export)).finding.check == "seed"


def test_a_log_cannot_be_passed_off_as_another_games():
    finding = audit_of(remade({**export_of(short_game()), "game_id": "final"})).finding
    assert finding.reason == "The log is of game game0, not of game final."


@pytest.mark.parametrize("kept", [0, 1, 4, 6])
def test_an_export_must_run_to_the_end_of_its_game(kept):
    export = export_of(short_game())
    del export["events"][kept:]
    assert audit_of(remade(export)).finding.version == kept + 1


def test_without_keys_the_origin_is_unverified():
    audit = audit_of(export_of(short_game()), trusted=None)
    assert (audit.finding, audit.origin_verified) == (None, False)


def test_a_legal_game_signed_by_a_stranger_fails_against_the_servers_keys():
    audit = audit_of(export_of(short_game(), Keyring.generate()))
    assert "not among those given" in audit.finding.reason
    assert not audit.origin_verified


@pytest.mark.parametrize("trusted", [None, [KEYRING.key_id]])
def test_another_legal_game_under_the_first_ones_signature_fails(trusted):
    forged = {**export_of(short_game(5)), "signature": export_of(short_game())["signature"]}
    audit = audit_of(forged, trusted)
    assert (audit.finding.check, audit.finding.version) == ("signature", None)
    assert not audit.origin_verified


def test_a_receipt_catches_a_server_that_rewrites_a_game_within_the_rules():
    played, rewritten = export_of(short_game()), export_of(short_game(pile="discard"))
    receipts = [Receipt(event["version"], event["hash"]) for event in played["events"]]
    assert audit_of(played, receipts=receipts).finding is None
    assert audit_of(rewritten).finding is None
    finding = audit_of(rewritten, receipts=reversed(receipts)).finding
    assert (finding.check, finding.version) == ("receipt", 7)


def test_a_receipt_catches_a_server_that_ends_a_game_earlier():
    last = export_of(short_game(5))["events"][-1]
    receipt = Receipt(last["version"], last["hash"])
    finding = audit_of(export_of(short_game()), receipts=[receipt]).finding
    assert "the log stops at event 12" in finding.reason


def test_a_stored_log_verifies_after_every_command():
    def check(table):
        if len(table.log) < 30:
            assert verify_log(table.game.id, table.game.seed, entries_of(table)) is None

    for number in range(14):
        chance_game(number, check)


@pytest.mark.parametrize("kept", [3, 11])
def test_a_stored_log_that_stops_within_a_command_does_not(kept):
    table = short_game()
    finding = verify_log(table.game.id, table.game.seed, entries_of(table)[:kept])
    assert (finding.version, finding.check) == (kept + 1, "rules")
    assert "middle of a move" in finding.reason


def test_a_summary_names_no_hidden_card():
    table = Table.dealt(level=2)
    [drew] = table.draw()
    table.log[-1] = (replace(drew, card="C"), table.now)
    finding = verify_log(table.game.id, table.game.seed, entries_of(table))
    assert f'"{drew.card}"' in finding.reason
    assert not set(re.findall(r"\w+", finding.summary)) & set(g.ALL_CARDS)
    assert f'"{drew.card}"' not in repr(finding)
