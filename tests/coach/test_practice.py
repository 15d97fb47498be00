"""Practice deals: what they ask of a child, and that an audit gives them again."""

import hashlib
import json
from itertools import chain, product

import pytest

from service import game as g
from service.coach.judge import judge_draw
from service.game.practice import puzzles
from tests.audit import second_verifier
from tests.audit.exports import audit_of, export_of, remade
from tests.clients import sensible_move
from tests.deals import QUICK_WIN
from tests.game.tables import Table

EVERY_KIND = list(product(g.LEVELS, g.SKILLS))


def practice(level, skill, seed=0, seats=("lea", None), **options):
    table = Table(seed)
    table.do(g.Create("game", level, len(seats), g.Options(**options), practice=skill))
    for player_id in seats:
        table.do(g.Join(player_id, None if player_id else "easy"))
    return table


def play_a_round(table):
    number = table.game.round.number
    while table.game.turn and table.game.round.number == number:
        you = g.own_view(table.game, table.seat)
        view = {"hand": you.hand, "can_draw": you.can_draw}
        top = g.table_view(table.game).discard_top
        _, body = sensible_move({"level": table.game.level.number, "you": view, "discard_top": top})
        table.draw(body["pile"]) if you.can_draw else table.discard(body["card"])


@pytest.mark.parametrize(("level", "skill"), EVERY_KIND)
def test_the_first_draw_turns_on_the_skill_and_about_half_are_decoys(level, skill):
    decoys = 0
    for seed in range(100):
        game = practice(level, skill, seed).game
        round = game.round
        assert g.in_order(chain(*round.hands, round.stock, round.discard_pile)) == game.level.deck
        assert {len(hand) for hand in round.hands} == {game.level.hand_size}
        took, left = (
            judge_draw(game.level, round.hands[0], round.discard_pile[0], pile)
            for pile in ("discard", "stock")
        )
        right, wrong = (left, took) if took.verdict == "useless_card" else (took, left)
        assert wrong.verdict != "good"
        assert skill in wrong.skills
        decoys += right is None
    assert 35 <= decoys <= 65


def test_21_stands_in_for_12():
    assert (("10", "11"), "21") in puzzles(g.LEVELS[3], "next")[1]


def test_the_lead_skips_the_bots():
    alone = practice(1, "next", seats=(None, "lea", None), points_to_win=4)
    friends = practice(1, "next", seats=("lea", "tom", None), points_to_win=4)
    for table, leaders in [(alone, [1, 1, 1, 1]), (friends, [0, 1, 0, 1])]:
        for _ in range(3):
            play_a_round(table)
        assert [event.leader for event in table.events if event.type == "dealt"][:4] == leaders


@pytest.mark.parametrize(("level", "skill"), EVERY_KIND)
def test_both_verifiers_make_the_same_deals(level, skill):
    seed = EVERY_KIND.index((level, skill))
    options = {"points_to_win": 3, "coach": True, "first_leader": "random", "start": "when_ready"}
    table = practice(level, skill, seed, ("lea", "tom", None), **options)
    table.do(g.Ready(0, "ab" * 32))
    table.do(g.Ready(1))
    table.do(g.AskForHint(table.seat))
    table.draw()
    table.do(g.AskForHint(table.seat))
    table.do(g.Forfeit(seed % 2))
    play_a_round(table)
    table.do(g.Cancel())
    assert audit_of(export_of(table)).finding is None
    second_verifier.verify(export_of(table))
    for number in range(10):
        table = practice(level, skill, number)
        table.do(g.Cancel())
        second_verifier.verify(export_of(table))


@pytest.mark.parametrize("lie", [{"practice": "between"}, {"practice": None}, {"scripted": False}])
def test_an_audit_sees_through_a_false_account_of_the_deals(lie):
    table = practice(1, "next")
    table.do(g.Cancel())
    export = export_of(table)
    export["events"][0]["data"] |= lie
    assert audit_of(remade(export)).finding.check == "rules"


def test_the_deals_are_the_same_on_every_python():
    deals = [
        practice(level, skill, seed).events[-1] for level, skill in EVERY_KIND for seed in (0, 1)
    ]
    text = json.dumps([[deal.hands, deal.face_up, deal.stock] for deal in deals])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "eff4a826fe940c20"


def test_a_practice_game_is_scripted_and_so_is_its_rematch(rami):
    lea = rami.guest()
    game = lea.create(bots=["easy"], practice="between")
    assert (game["practice"], game["scripted"], game["turn"]["seat"]) == ("between", True, 0)
    lea.move(game, "draw", pile="stock")
    lea.move(game, "resign")
    assert lea.get("/v1/players/me/stats").ok["games"] == 0
    assert audit_of(lea.get(f"/v1/games/{game['id']}/export").ok, trusted=None).finding is None

    again = lea.move(game, "rematch").ok
    assert (again["practice"], again["scripted"], again["turn"]["seat"]) == ("between", True, 0)
    assert lea.create(bots=["easy"])["practice"] is None


@pytest.mark.parametrize(
    "fields",
    [
        {"practice": "sums"},
        {"practice": "next", "deals": [QUICK_WIN]},
        {"practice": "any", "options": {"visibility": "public"}},
        {"practice": "next", "players": 3},
    ],
)
def test_practice_that_cannot_be_had_is_refused(rami, fields):
    answer = rami.guest().post("/v1/games", {"level": 1, "bots": ["easy"], **fields})
    assert (answer.status, list(answer.json["errors"])) == (422, ["practice"])
