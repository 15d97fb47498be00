"""What an export shows of a ready check, and what a player's own records add."""

import pytest

from service import game as g
from service.audit.entropy import entropy_in_the_deal
from service.audit.verify import Receipt
from tests.audit.exports import audit_of, export_of, fixture, remade
from tests.game.tables import Table, deal

MINE, THEIRS = "a1" * 32, "b2" * 32
#: The version at which both seats are taken.
FULL = 3


def game_after(*commands, deals=(), seed=0):
    table = Table.dealt(*deals, start="when_ready", seed=seed)
    for command in (*commands, g.Cancel()):
        table.do(command)
    return export_of(table)


def audit_by_me(export, *seen, shown=None):
    receipts = [Receipt(v, (shown or export)["events"][v - 1]["hash"]) for v in seen]
    return audit_of(export, receipts=receipts, entropy=MINE)


def test_the_last_player_to_be_ready_confirms_a_blind_deal():
    blind = audit_by_me(game_after(g.Ready(1, THEIRS), g.Ready(0, MINE)), 1, FULL + 1).blindness
    assert blind == (True, "The deal was blind: all but your entropy was fixed beforehand.")


@pytest.mark.parametrize("order", [1, -1])
def test_a_player_is_told_when_another_was_ready_after_their_receipt(order):
    export = game_after(*[g.Ready(0, MINE), g.Ready(1, THEIRS)][::order])
    blind = audit_by_me(export, FULL).blindness
    assert blind.confirmed
    assert "in league with" in blind.reason


@pytest.mark.parametrize("seen", [(), (FULL + 2,), (FULL + 3,)])
def test_without_a_receipt_from_before_the_entropy_nothing_is_confirmed(seen):
    audit = audit_by_me(game_after(g.Ready(1), g.Ready(0, MINE)), *seen)
    assert (audit.finding, audit.blindness.confirmed) == (None, False)
    assert "from before event 5" in audit.blindness.reason


def test_a_server_that_picks_another_seed_once_it_has_the_entropy_is_caught():
    shown, picked = (game_after(g.Ready(1), g.Ready(0, MINE), seed=seed) for seed in (0, 1))
    assert audit_of(picked).finding is None
    assert audit_by_me(picked, FULL, shown=shown).finding.check == "receipt"


@pytest.mark.parametrize("recorded", [None, THEIRS])
def test_a_server_that_drops_or_replaces_the_entropy_is_caught(recorded):
    finding = audit_by_me(game_after(g.Ready(1), g.Ready(0, recorded)), FULL).finding
    assert "does not hold your entropy" in finding.reason


def test_a_deal_that_ignores_the_entropy_is_a_stacked_deck():
    export = game_after(g.Ready(1), g.Ready(0, THEIRS))
    export["events"][4]["data"]["entropy"] = MINE
    assert "The deck is stacked" in audit_of(remade(export)).finding.reason


@pytest.mark.parametrize(("again", "why"), [(THEIRS, "no cards"), (MINE, "then seats changed")])
def test_entropy_from_before_a_change_of_seats_confirms_nothing(again, why):
    export = game_after(g.Ready(0, MINE), g.Leave(1), g.Join("p2"), g.Ready(1), g.Ready(0, again))
    audit = audit_by_me(export, FULL, FULL + 4)
    assert (audit.finding, audit.blindness.confirmed) == (None, False)
    assert why in audit.blindness.reason


def test_a_scripted_deal_is_never_blind():
    export = game_after(g.Ready(1), g.Ready(0, MINE), deals=[deal("1 5 9", "2 6 10")])
    assert not audit_by_me(export, FULL + 1).blindness.confirmed


@pytest.mark.parametrize(
    ("commands", "seats"),
    [
        ([g.Ready(1, THEIRS), g.Ready(0, MINE)], {0, 1}),
        ([g.Ready(1), g.Ready(0, MINE)], {0}),
        ([g.Ready(0, MINE)], set()),
        ([g.Ready(0, MINE), g.Leave(1), g.Start(), g.Ready(0)], set()),
    ],
)
def test_only_entropy_that_went_into_the_deal_counts_as_recorded(commands, seats):
    assert entropy_in_the_deal(audit_of(game_after(*commands)).entries).keys() == seats


@pytest.mark.parametrize(("bots_version", "is_sound"), [(2, True), (0, False)])
def test_a_later_releases_bots_are_no_fault(bots_version, is_sound):
    export = fixture("blind-deal")
    export["events"][0]["data"]["bots_version"] = bots_version
    assert (audit_of(remade(export)).finding is None) == is_sound
