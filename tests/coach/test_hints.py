"""`POST /v1/games/{id}/hint`."""

import pytest

from service import game as g
from service.audit.bot_replay import replay_bots
from service.bots.turn import bot_turn
from tests.audit import second_verifier
from tests.audit.exports import audit_of, entries_of, export_of, remade
from tests.deals import deal
from tests.game.tables import Table

DEAL = deal("4 6 9", "1 8 12", face_up="5", stock="10 13")
COACHED = {"deals": [DEAL], "options": {"coach": True}}


def test_a_hint_is_logged_once_and_lasts_until_the_move(rami):
    lea, _, game = rami.duel(**COACHED)
    assert game["you"]["hint"] is None
    about = {"cards": ["4", "5", "6"], "skills": ["between"]}

    hinted = lea.move(game, "hint").ok
    assert hinted["you"]["hint"] == {"pile": "discard", "card": None, **about}
    assert lea.move(game, "hint").ok == lea.game(game) == hinted
    assert [(e["type"], e["data"]) for e in lea.events(game, "?after=4")] == [
        ("hinted", {"seat": 0})
    ]

    assert lea.move(game, "draw", pile="discard").ok["you"]["hint"] is None
    assert lea.move(game, "hint").ok["you"]["hint"] == {"pile": None, "card": "9", **about}


def test_only_the_hinted_decision_has_no_verdict(rami):
    lea, _, game = rami.duel(**COACHED)
    lea.move(game, "hint")
    lea.move(game, "draw", pile="discard")
    lea.move(game, "discard", card="9")
    items = lea.get(f"/v1/games/{game['id']}/review").ok["items"]
    assert [(item["step"], item["verdict"]) for item in items] == [("discard", "good")]


def test_a_hint_changes_nothing_for_the_opponent_or_the_clock(rami):
    lea, tom, game = rami.duel(**COACHED)
    before = tom.game(game)
    rami.work(after=64)
    hinted = lea.move(game, "hint").ok
    assert tom.game(game) == before | {name: hinted[name] for name in ("version", "hash")}
    rami.work(after=1)
    types = [event["type"] for event in tom.events(game, "?after=4")]
    assert types == ["hinted", "timed_out", "drew", "discarded"]
    assert tom.game(game)["you"]["hint"] is lea.game(game)["you"]["hint"] is None


def test_hints_are_for_the_seat_to_play_at_a_private_table_with_a_coach(rami):
    lea, tom, game = rami.duel(**COACHED)
    assert tom.move(game, "hint").error == (409, "not_your_turn")
    assert rami.guest().move(game, "hint").error == (404, "not_found")
    assert lea.move(game, "hint", expected_version=1).error == (409, "version_conflict")
    assert lea.move(lea.create(**COACHED), "hint").error == (409, "not_started")
    assert lea.move(lea.create(bots=["easy"]), "hint").error == (409, "coach_off")
    public = lea.post("/v1/games", {"level": 1, "options": {"coach": True, "visibility": "public"}})
    assert (public.status, list(public.json["errors"])) == (422, ["options.coach"])


def test_a_seats_hints_run_out(monkeypatch):
    monkeypatch.setattr("service.game.turns.MAX_HINTS", 1)
    table = Table.dealt(coach=True)
    for _ in range(2):
        assert table.do(g.AskForHint(table.seat))
        assert table.do(g.AskForHint(table.seat)) == []
        table.pass_turns()
    with pytest.raises(g.CoachOff):
        table.do(g.AskForHint(table.seat))


def test_a_bot_that_remembers_the_round_is_replayed_across_hints():
    table = Table.waiting(level=2, coach=True)
    table.do(g.Join("lea"))
    table.do(g.Start("hard"))
    for _ in range(2):
        for move in (table.draw, table.discard):
            table.do(g.AskForHint(0))
            move()
        for command in bot_turn(table.game, table.events[table.game.round.dealt_version - 1 :]):
            table.do(command)
    replay = replay_bots(table.game.seed, entries_of(table))
    assert (replay.confirmed, replay.finding) == (2, None)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda events: events.insert(4, events[4]),
        lambda events: events[4]["data"].update(seat=1),
        lambda events: events[0]["data"]["options"].update(coach=False),
    ],
)
def test_an_audit_refuses_a_hint_that_could_not_be_asked_for(tamper):
    table = Table.dealt(coach=True)
    table.do(g.AskForHint(0))
    table.do(g.Cancel())
    export = export_of(table)
    tamper(export["events"])
    assert audit_of(remade(export)).finding.check == "rules"
    with pytest.raises(AssertionError):
        second_verifier.verify(remade(export))
