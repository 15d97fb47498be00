"""`round_pause_ms`: time to see a round's result, which costs nobody any of their clock."""

import pytest

from service import game as g
from service.game.clock import due_at
from service.times import from_timestamp
from tests.audit import second_verifier
from tests.audit.exports import audit_of, export_of, remade
from tests.deals import deal as scripted
from tests.game.tables import DAY, SECOND, START, Table, deal

PAUSE = 6 * SECOND
FIRST_SEAT_WINS = deal("4 5 6", "1 8 12")
NOBODY_WINS = deal("1 5 9", "2 6 10")


def after_a_round(**setup):
    table = Table.dealt(
        FIRST_SEAT_WINS, NOBODY_WINS, points_to_win=2, round_pause_ms=PAUSE, **setup
    )
    table.pass_turns()
    assert table.game.round.number == 2
    return table


def deadline(table):
    return from_timestamp(table.game.turn.deadline) - START


def test_the_first_deal_has_no_pause():
    assert deadline(Table.dealt(round_pause_ms=PAUSE)) == 65 * SECOND


def test_the_next_leaders_time_starts_when_the_pause_ends():
    assert deadline(after_a_round()) == PAUSE + 65 * SECOND
    assert g.expires_at(after_a_round(turn_seconds=0).game) == START + PAUSE + 30 * DAY


def test_a_leader_who_plays_at_once_starts_nobody_elses_clock():
    table = after_a_round()
    table.now += SECOND
    table.pass_turns()
    assert deadline(table) == PAUSE + 60 * SECOND

    table.now = START + PAUSE + SECOND
    table.pass_turns()
    assert deadline(table) == PAUSE + 61 * SECOND


def test_a_bot_waits_for_the_pause_and_then_for_its_delay():
    assert due_at(after_a_round(bots=1).game) == START + PAUSE + 600


def test_a_stalemate_is_followed_by_the_pause_too():
    table = Table.dealt(NOBODY_WINS, round_pause_ms=PAUSE)
    table.pass_turns(200, pile="discard")
    assert (table.game.round.number, deadline(table)) == (2, PAUSE + 65 * SECOND)


@pytest.mark.parametrize("setup", [{"round_pause_ms": 15_001}, {"round_pause_ms": 1, "rules": 1}])
def test_a_pause_that_is_too_long_or_under_older_rules_is_refused(setup):
    with pytest.raises(g.InvalidSetup):
        Table.waiting(**setup)


def test_an_audit_refuses_a_log_whose_clock_ran_during_the_pause():
    table = after_a_round()
    table.do(g.Cancel())
    export = export_of(table)
    assert audit_of(export).finding is None
    second_verifier.verify(export)

    export["events"][0]["data"]["options"]["round_pause_ms"] += 1
    assert audit_of(remade(export)).finding.check == "rules"
    with pytest.raises(AssertionError):
        second_verifier.verify(remade(export))


def test_bots_with_no_delay_do_not_play_on_into_the_next_round(rami):
    portal = rami.portal()
    options = {"points_to_win": 2, "bot_delay_ms": 0, "round_pause_ms": PAUSE}
    won_at_once = scripted("4 5 12", "1 9 14", face_up="6")
    deals = [won_at_once, scripted("1 5 9", "2 7 12", face_up="15", stock="14")]
    game = portal.create(bots=["normal", "normal"], deals=deals, options=options)

    rami.work()
    rami.work(after=5.999)
    assert portal.events(game)[-1]["type"] == "dealt"
    paused = portal.game(game)
    assert paused["round"] == 2
    rami.work(after=0.001)
    assert portal.game(game)["version"] > paused["version"]


def test_a_rematch_keeps_the_pause(rami):
    lea = rami.guest()
    game = lea.create(bots=["easy"], options={"round_pause_ms": PAUSE})
    assert lea.move(game, "resign").ok
    assert lea.post(f"/v1/games/{game['id']}/rematch").json["options"]["round_pause_ms"] == PAUSE


def test_a_tournaments_games_have_its_pause(rami):
    lea, tom = rami.guest(), rami.guest()
    setup = {"level": 1, "options": {"points_to_win": 2, "round_pause_ms": PAUSE}}
    made = lea.post("/v1/tournaments", setup).json
    for child in (tom, rami.guest()):
        assert child.post("/v1/tournaments/join", {"code": made["invite_code"]}).ok
    [pairing] = lea.post(f"/v1/tournaments/{made['id']}/start").json["pairings"]
    assert tom.game({"id": pairing["game_id"]})["options"]["round_pause_ms"] == PAUSE
