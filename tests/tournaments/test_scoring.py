import pytest
from msgspec.structs import replace

from service.game import (
    Cancel,
    Create,
    Discard,
    Draft,
    Draw,
    Expire,
    Forfeit,
    Game,
    Join,
    Leave,
    Ready,
    Seed,
    expires_at,
    play,
)
from service.game.setup import Origin
from service.tournament.scoring import DRAW, LOSS, WIN, score_of
from tests.tournaments.on_paper import OPTIONS

DEALT = [Ready(0), Ready(1)]


def half_points(game, player_ids):
    return score_of(game, player_ids).half_points


def game_after(commands, second=None):
    draft = Draft(Game(Seed(bytes(32)), origin=Origin(tournament_id="t")), 0)
    seating = [Create("g", 1, options=OPTIONS), Join("lea"), second or Join("tom")]
    for command in [*seating, *commands]:
        if command is None:  # A move.
            play(draft, Draw(draft.game.turn.seat, "stock"))
            command = Discard(draft.game.turn.seat, draft.game.turn.drawn)
        if isinstance(command, Expire):
            draft.now = expires_at(draft.game)
        play(draft, command)
    assert draft.game.result
    return draft.game


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        pytest.param([Ready(1), Expire()], (LOSS, WIN), id="one is not ready"),
        pytest.param([Expire()], (LOSS, LOSS), id="neither is ready"),
        pytest.param([Ready(0), Leave(0)], (LOSS, WIN), id="one leaves before the deal"),
        pytest.param([Ready(0), Cancel()], (WIN, LOSS), id="cancelled with one ready"),
        pytest.param([Cancel()], (LOSS, LOSS), id="cancelled with neither ready"),
        pytest.param([*DEALT, Forfeit(1)], (WIN, LOSS), id="one resigns"),
        pytest.param([*DEALT, Cancel()], (DRAW, DRAW), id="cancelled in play"),
        pytest.param([*DEALT, *[Expire()] * 5], (LOSS, LOSS), id="both walk away"),
    ],
)
def test_every_ending_has_its_score(commands, expected):
    assert half_points(game_after(commands), ["lea", "tom"]) == expected


@pytest.mark.parametrize(
    ("commands", "absent"),
    [
        pytest.param([Ready(1), Expire()], (0,), id="one is not ready"),
        pytest.param([*DEALT, Forfeit(1)], (), id="one resigns"),
        pytest.param([*DEALT, Cancel()], (), id="stopped before either could move"),
        pytest.param([*DEALT, *[Expire()] * 5], (0, 1), id="two tablets said ready by themselves"),
        pytest.param([*DEALT, None, None, *[Expire()] * 5], (), id="both moved, then went"),
        pytest.param([*DEALT, *[None, Expire()] * 3], (1,), id="one never moves"),
    ],
)
def test_whoever_was_not_ready_or_let_every_turn_run_out_did_not_come(commands, absent):
    assert score_of(game_after(commands), ["lea", "tom"]).absent == absent


def test_a_game_stopped_in_play_goes_to_whoever_had_won_more_of_its_rounds():
    game = game_after([*DEALT, Cancel()])
    game = replace(game, seats=(game.seats[0], replace(game.seats[1], points=1)))
    assert half_points(game, ["lea", "tom"]) == (LOSS, WIN)


def test_the_bot_is_no_free_point():
    bot = Join(difficulty="normal")
    assert half_points(game_after([Expire()], bot), ["lea"]) == (LOSS,)
    assert half_points(game_after([Ready(0), Forfeit(0)], bot), ["lea"]) == (LOSS,)
