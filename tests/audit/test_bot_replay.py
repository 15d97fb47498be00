import sys
from random import Random

import pytest
from msgspec.structs import replace

from service import game as g
from service.audit import old_rounding
from service.audit.bot_replay import BotReplay, replay_bots
from service.bots.distance import goal_of
from service.bots.masks import bit_of, card_of, mask_of
from service.bots.normal import Normal
from service.bots.turn import bot_turn, neutral_turn, turn_of
from service.eventsourcing.chain import origin
from service.game.table import chained
from tests.audit.exports import audit_of, entries_of, export_of
from tests.bots.recordings import dealt, recordings, turns
from tests.game.tables import Table, deal

CHILD, BOT = 0, 1


def table_with(*bots, children=1, deals=(), **setup):
    table = Table.waiting(*deals, players=children + len(bots), **setup)
    for child in range(children):
        table.do(g.Join(f"child{child}"))
    for difficulty in bots:
        table.do(g.Join(difficulty=difficulty))
    if table.game.status == "waiting":
        for child in range(children):
            table.do(g.Ready(child, f"{child}" * 64))
    return table


def honest(table):
    return bot_turn(table.game, table.events[table.game.round.dealt_version - 1 :])


def peeking(table):
    """The honest move, unless the stock or the child's hand suggests a better one."""
    goal, round = goal_of(table.game.level), table.game.round
    draw, discard = honest(table)
    hand = mask_of(round.hands[BOT])
    if bit_of(round.stock[0]) & goal.nearest(hand).outs:
        draw = g.Draw(BOT, "stock")
    hand |= bit_of(round.stock[0] if draw.pile == "stock" else round.discard_pile[-1])
    wanted = goal.nearest(mask_of(round.hands[CHILD])).outs
    spare = goal.spare_cards(hand)
    card = min(spare, key=lambda card: (bool(card & wanted), card != bit_of(discard.card)))
    return draw, g.Discard(BOT, card_of(card))


def take_turn(table, bots=honest):
    if table.game.seats[table.seat].difficulty:
        commands = bots(table)
    else:
        commands = turn_of(Normal(0), table.game, ())
    for command in commands:
        table.do(command)


def play_out(table, bots=honest):
    while not table.game.result:
        take_turn(table, bots)
    return table


def replay_of(table):
    return replay_bots(table.game.seed, entries_of(table))


def replay_of_draft(draft):
    seed = draft.game.seed
    return replay_bots(seed, chained(seed, origin(draft.game.id), 0, draft.events, at=0))


def bot_draws(table):
    draws = (event for event in table.events if isinstance(event, g.Drew))
    return sum(bool(table.game.seats[draw.seat].difficulty) for draw in draws)


def plain(commands):
    draw, discard = commands
    return draw.pile, discard.card


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_every_turn_of_an_honest_bot_is_confirmed_whatever_the_children_do(difficulty, level):
    for seed in range(4):
        random = Random(seed)
        table = table_with(
            difficulty,
            children=2,
            level=level,
            seed=seed,
            points_to_win=2,
            declare=["auto", "manual"][seed % 2],
            turn_over=["keep_order", "shuffle"][seed // 2],
            start="when_ready" if seed in (1, 2) else "when_full",
        )
        while not table.game.result:
            mishap, seats = random.random(), table.game.seats
            if mishap < 0.03 and not seats[1].out:
                table.do(g.Forfeit(1))
            elif mishap < 0.15 and not seats[table.seat].difficulty:
                table.now = g.expires_at(table.game)
                table.do(g.Expire())
            else:
                take_turn(table)
        assert replay_of(table) == BotReplay(confirmed=bot_draws(table))


@pytest.mark.parametrize("start", ["when_full", "when_ready"])
@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_an_operator_whose_bot_sees_the_hand_is_caught_at_its_first_changed_move(difficulty, start):
    caught = 0
    for seed in range(20):
        changed = []

        def cheat(table, changed=changed):
            commands = peeking(table)
            if plain(commands) not in (plain(honest(table)), plain(neutral_turn(table.game))):
                changed.append(table.game.version + 1)
            return commands

        table = play_out(table_with(difficulty, level=2, seed=seed, start=start), cheat)
        audit = audit_of(export_of(table))
        assert audit.finding is None

        finding = replay_bots(table.game.seed, audit.entries).finding
        assert bool(finding) == bool(changed)
        if finding:
            caught += 1
            assert finding.check == "bots"
            assert changed[0] <= finding.version <= changed[0] + 2
    assert caught >= 5


def bots_first_turn(**options):
    """The bot holds 4 5 12, the 6 lies face up, and the 14 tops the stock."""
    cards = deal("1 9 15", "4 5 12", face_up="6", stock="14")
    return table_with("normal", deals=(cards,), leader=BOT, **options)


@pytest.mark.parametrize(
    ("commands", "version", "would"),
    [
        ([g.Draw(BOT, "stock"), g.Discard(BOT, "12")], 5, "take the face-up card"),
        ([g.Draw(BOT, "discard"), g.Discard(BOT, "4")], 6, "discard 12, not 4"),
        ([g.Draw(BOT, "discard"), g.Discard(BOT, "12")], 6, "call Rami"),
    ],
)
def test_the_finding_names_the_event_and_what_the_bot_would_do(commands, version, would):
    table = bots_first_turn(declare="manual")
    for command in commands:
        table.do(command)
    finding = replay_of(table).finding
    assert finding.version == version
    assert finding.summary == "This is not the move of the normal bot in seat 1."
    assert finding.detail == f"From what its seat could see, it would {would}."


def test_a_bot_that_resigns_is_a_fault():
    table = bots_first_turn()
    table.do(g.Forfeit(BOT))
    assert replay_of(table).finding.version == 5


def test_a_neutral_move_is_counted_and_the_replay_goes_on():
    table = bots_first_turn()
    take_turn(table, lambda table: neutral_turn(table.game))
    play_out(table)
    assert bot_draws(table) > 1
    assert replay_of(table) == BotReplay(confirmed=bot_draws(table) - 1, neutral=[5])


@pytest.mark.parametrize("declare", ["auto", "manual"])
def test_a_neutral_move_by_a_bot_dealt_a_winning_hand_is_no_fault(declare):
    cards = deal("1 9 15", "4 5 6", face_up="12", stock="14")
    table = table_with("hard", deals=(cards,), leader=BOT, declare=declare)
    take_turn(table, lambda table: neutral_turn(table.game))
    assert replay_of(table) == BotReplay(neutral=[5])


def test_a_bot_that_times_out_has_made_a_neutral_move():
    table = bots_first_turn()
    table.now = g.expires_at(table.game)
    table.do(g.Expire())
    assert replay_of(table) == BotReplay(neutral=[5])


def test_a_turn_cut_short_by_the_end_of_the_game_cannot_be_judged():
    table = bots_first_turn()
    table.do(g.Draw(BOT, "discard"))
    table.do(g.Cancel())
    assert replay_of(table) == BotReplay(unsure=[5])


def test_a_game_without_bots_has_nothing_to_replay():
    assert replay_of(play_out(table_with(children=2))) == BotReplay()


@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_what_release_1_0_played_on_either_python_is_confirmed(python):
    for recording in recordings(f"release-1.0-python-{python}")[-9:]:
        draft = dealt(recording)
        played = len(list(turns(draft, recording)))
        assert replay_of_draft(draft) == BotReplay(confirmed=played)


def test_the_recordings_include_games_that_the_two_pythons_played_differently():
    older, newer = (recordings(f"release-1.0-python-{python}")[-2:] for python in ("3.11", "3.13"))
    for one, other in zip(older, newer, strict=True):
        assert one["seed"] == other["seed"]
        assert one["moves"] != other["moves"]


def close_call(card, rules=1, **options):
    """The last bit of one `exp` decides whether `hard` discards the 14 or the 20."""
    hands = ("1 10 17 22", "6 11 25 28", "0 20 29 30")
    cards = deal(*hands, face_up="C", stock="23 14", level=2)
    table = table_with("hard", children=2, deals=(cards,), level=2, rules=rules, **options)
    for seat, pile, discard in ((0, "discard", "17"), (1, "stock", "6"), (2, "stock", card)):
        table.do(g.Draw(seat, pile))
        table.do(g.Discard(seat, discard))
    return replay_of(table)


def test_a_move_that_another_c_library_could_give_is_left_unjudged_and_no_other_move_is():
    assert close_call("14") == BotReplay(confirmed=1)
    assert close_call("20") == BotReplay(unsure=[10])
    assert close_call("29").finding.version == 11


def test_rules_2_came_after_release_1_0_so_no_other_rounding_is_allowed_for():
    assert close_call("14", rules=2, start="when_ready") == BotReplay(confirmed=1)
    assert close_call("20", rules=2, start="when_ready").finding


def test_bots_of_a_later_release_are_left_unjudged():
    table = bots_first_turn(start="when_ready")
    table.do(g.Draw(BOT, "stock"))
    table.do(g.Discard(BOT, "4"))
    (created, at), *rest = table.log
    table.log = [(replace(created, bots_version=2), at), *rest]
    assert replay_of(table) == BotReplay(unsure=[6], later_version=2)


@pytest.mark.skipif(sys.version_info < (3, 12), reason="It needs the newer `sum` to compare with")
def test_the_compensated_total_is_the_sum_of_newer_pythons():
    random = Random(0)
    for size in range(200):
        numbers = [random.random() ** 9 for _ in range(size)]
        assert old_rounding.compensated_total(numbers) == sum(numbers)
