"""What holds at every moment of every game."""

import copy
import json
import subprocess
import sys
from collections import Counter

import pytest

from service import game as g
from service.game import turns
from service.game.events import EVENT_TYPES
from service.game.versions import RULES
from tests.game.chance import TABLE_SIZES, chance_game, chance_games
from tests.game.tables import Table, seed_of


def test_the_games_of_chance_reach_every_event_ending_and_table():
    games = chance_games()
    events = [event for table in games for event in table.events]
    assert {event.type for event in events} == set(EVENT_TYPES)
    endings = {table.game.result.reason for table in games}
    assert endings == {"points", "forfeit", "stalemate", "abandoned", "cancelled"}
    forfeits = {event.reason for event in events if event.type == "forfeited"}
    assert forfeits == {"resigned", "timeouts", "removed"}
    assert {table.game.rules_version for table in games} == set(RULES)
    assert {event.reason for event in events if event.type == "left"} == {None, "not_ready"}
    assert {(t.game.level.number, len(t.game.seats)) for t in games} == set(TABLE_SIZES)


def test_every_card_is_in_exactly_one_place_after_every_event():
    for table in chance_games():
        game, deck = g.Game(table.game.seed), Counter(table.game.level.deck)
        for event, at in table.log:
            game = g.evolve(game, event, at)
            if (round := game.round).number:
                assert Counter(sum(round.hands, round.stock + round.discard_pile)) == deck


def test_a_turn_starts_with_both_piles_and_full_hands():
    def check(table):
        game = table.game
        if game.turn and game.turn.phase == "draw":
            assert game.round.stock
            assert game.round.discard_pile
            assert table.seat in game.seats_in
            sizes = [0 if seat.out else game.level.hand_size for seat in game.seats]
            assert list(map(len, game.round.hands)) == sizes

    for number in range(60):
        chance_game(number, check)


def test_folding_the_log_as_it_is_published_gives_the_live_game():
    for table in chance_games():
        published = json.dumps([(event.type, g.data_of(event), at) for event, at in table.log])
        history = [(g.event_from(type, data), at) for type, data, at in json.loads(published)]
        assert g.replay(table.game.seed, history) == table.game


def every_command(game):
    yield from (g.Create("again", 1), g.Join("late"), g.Start(), g.Expire(), g.Cancel())
    for seat in range(-1, len(game.seats) + 1):
        yield from (g.Leave(seat), g.Ready(seat), g.Forfeit(seat))
        yield from (g.Draw(seat, "stock"), g.Draw(seat, "discard"))
        hand = game.round.hands[seat] if 0 <= seat < len(game.round.hands) else ()
        for card in {*hand, "C", "no card"}:
            yield from (g.Discard(seat, card), g.CallRami(seat, card))


def test_a_command_is_either_refused_and_changes_nothing_or_is_what_the_view_offered():
    def check(table):
        game, allowed = table.game, set()
        if game.version > 12 and game.version % 17 and not game.result:
            return
        before = copy.copy(game)
        for command in every_command(game):
            draft = g.Draft(game, table.now)
            try:
                g.play(draft, command)
                allowed.add(command)
            except g.Refusal:
                assert (draft.events, draft.game) == ([], before)
        offered = set()
        for view in (g.own_view(game, seat) for seat in range(len(game.seats))):
            offered |= {g.Draw(view.seat, pile) for pile in view.can_draw}
            offered |= {g.Discard(view.seat, card) for card in view.can_discard}
            offered |= {g.CallRami(view.seat, card) for card in view.can_rami or ()}
        kinds = (g.Draw, g.Discard, *([g.CallRami] if game.options.declare == "auto" else []))
        assert {command for command in allowed if isinstance(command, kinds)} == offered

    for number in range(21):
        chance_game(number, check)


def test_a_game_left_alone_at_any_moment_ends_by_the_clock():
    def check(table):
        game = table.game
        if game.version % 5:
            return
        for _ in range(3 * len(game.seats)):
            if not game.result:
                draft = g.Draft(game, g.expires_at(game))
                g.play(draft, g.Expire())
                game = draft.game
        assert game.result

    for number in range(30):
        chance_game(number, check)


@pytest.mark.parametrize(("level", "players"), TABLE_SIZES)
def test_a_game_ends_even_if_nobody_tries_to_win(level, players):
    table = Table.dealt(level=level, players=players, declare="manual", points_to_win=20)
    table.pass_turns(600)
    assert table.game.result


def test_replay_across_a_shuffled_turn_over_needs_no_randomness_and_no_rules(monkeypatch):
    table = Table.dealt(turn_over="shuffle", declare="manual", first_leader="random")
    table.pass_turns(30)
    assert sum(event.type == "reshuffled" for event in table.events) == 3

    monkeypatch.delattr(g.Seed, "shuffle")
    monkeypatch.delattr(g.Seed, "key")
    monkeypatch.delattr(turns, "draw")
    replayed = g.replay(seed_of("another"), table.log)
    assert (replayed.round, replayed.turn) == (table.game.round, table.game.turn)


def test_the_engine_loads_neither_flask_nor_redis():
    program = "import sys, service.game; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "service.game" in loaded
    assert not {"flask", "redis", "rq"} & set(loaded)
