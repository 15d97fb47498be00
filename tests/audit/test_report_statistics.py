import pickle
from fractions import Fraction
from itertools import count, islice
from math import comb

import pytest
from msgspec.structs import replace

from benchmarks.arena.alarms import tally
from benchmarks.arena.operators import Portal
from service import game as g
from service.audit.report import Fault, Tally, tally_of
from service.audit.report.binomial import Share, at_least
from service.audit.report.conclusions import FALSE_ALARMS, conclude
from service.audit.report.luck import winners_by_rotation
from service.audit.report.tally import FAULTS_LISTED
from service.eventsourcing.chain import Entry
from tests.audit.exports import entries_of
from tests.game.chance import TABLE_SIZES, chance_games
from tests.game.tables import Table, deal


def dealt_only(table):
    """Luck is settled by the deal, so most of these tests save the time that play would take."""
    return table.game.seed, [Entry(0, at, event, "") for event, at in table.log]


def honest_deals(sizes=((1, 2),), keep=lambda table: True):
    for seed in count():
        level, players = sizes[seed % len(sizes)]
        bots = 1 + seed // len(sizes) % (players - 1)
        table = Table.dealt(seed=seed, level=level, players=players, bots=bots)
        if keep(table):
            yield dealt_only(table)


def test_19_in_20_sets_of_200_games_whose_seeds_were_tried_until_the_bot_won_are_flagged():
    games = Portal(level=1).games_tried_until_the_bot_won("test")
    assert sum("bots" in conclude(tally(islice(games, 200))).lucky for _ in range(20)) >= 19


def test_honest_sets_are_flagged_no_more_often_than_the_report_says():
    deals = honest_deals()
    sets = [tally(islice(deals, 200)) for _ in range(200)]
    assert sum(conclude(each).flagged for each in sets) <= FALSE_ALARMS * len(sets)
    # Together they would show a bias far too small for any one of them.
    assert not conclude(sum(sets, Tally())).flagged


def test_honest_deals_at_every_size_of_table_are_not_flagged():
    found = conclude(tally(islice(honest_deals(TABLE_SIZES), 1400)))
    assert list(found.luck) == ["bots", 0, 1, 2, 3]
    assert len(found.cards) == 4
    assert not found.flagged


def test_skill_changes_who_wins_but_not_who_was_lucky():
    weak, strong = (
        tally(islice(Portal(2, child, bot).honest_games("test"), 100))
        for child, bot in (("normal", "easy"), ("easy", "normal"))
    )
    assert strong.wins["bot"] > weak.wins["bot"] + 20
    assert (strong.luck, strong.cards) == (weak.luck, weak.cards)


@pytest.mark.parametrize(("level", "players"), TABLE_SIZES)
def test_a_deal_and_its_rotations_are_one_family_whichever_of_them_is_dealt(level, players):
    """This is what makes the chance of being favoured exactly k in n."""

    def passed_on(cards):
        return (*cards[1:], cards[0]) if len(cards) == players else cards

    for seed in range(20):
        dealt = Table.dealt(seed=seed, level=level, players=players, first_leader="random").events[
            -1
        ]
        blocks = (dealt.stock[at : at + players] for at in range(0, len(dealt.stock), players))
        stock = tuple(card for block in blocks for card in passed_on(block))
        rotated = replace(dealt, hands=passed_on(dealt.hands), stock=stock)
        winners = tuple(winners_by_rotation(g.LEVELS[level], dealt))
        assert tuple(winners_by_rotation(g.LEVELS[level], rotated)) == passed_on(winners)


def test_the_seat_that_is_dealt_a_run_is_the_lucky_one():
    dealt = Table.dealt(deal("1 8 12", "4 5 6", face_up="15", stock="10 14")).events[-1]
    assert winners_by_rotation(g.LEVELS[1], dealt) == [1, 0]


def test_a_server_that_favours_one_seat_among_people_is_flagged():
    tables = (Table.dealt(seed=seed, players=3) for seed in count())
    kept = (t for t in tables if winners_by_rotation(t.game.level, t.events[-1])[0] == 2)
    assert conclude(tally(map(dealt_only, islice(kept, 50)))).lucky == [2]


def test_a_server_that_keeps_the_chameleon_from_people_is_flagged():
    deals = honest_deals(keep=lambda table: "C" not in table.hand(0))
    assert conclude(tally(islice(deals, 200))).uneven == [(16, "human", "C")]


def test_scripted_deals_are_counted_and_left_out_of_the_tests():
    counted = tally_of(*dealt_only(Table.dealt(deal("1 8 12", "4 5 6"), bots=1)))
    assert (counted.shuffled, counted.luck, counted.shares, counted.cards) == (0, {}, {}, {})
    assert counted.deals == {"scripted": 1}


@pytest.mark.parametrize(
    ("sent", "kind"),
    [
        (("a" * 64, "b" * 64), "all_entropy"),
        (("a" * 64, None), "some_entropy"),
        ((None, None), "no_entropy"),
    ],
)
def test_a_deal_is_counted_by_whose_entropy_went_into_it(sent, kind):
    table = Table.waiting(players=3, start="when_ready")
    for command in (g.Join("gone"), g.Join("p1"), g.Start(), g.Ready(1, "c" * 64), g.Leave(0)):
        table.do(command)
    table.do(g.Join("p0"))
    for seat, entropy in enumerate(sent):
        table.do(g.Ready(seat, entropy))
    assert tally_of(*dealt_only(table)).deals == {kind: 1}


def test_every_deal_of_every_kind_of_game_is_counted_once():
    for table in chance_games():
        deals = sum(isinstance(event, g.Dealt) for event in table.events)
        counted = tally_of(table.game.seed, entries_of(table))
        assert counted.deals.total() == deals
        assert counted.deals["practice"] == (deals if table.game.practice else 0)
        assert counted.deals["scripted"] == min(deals, len(table.game.deals))


def test_tallies_cross_processes_and_add_up_in_any_order():
    games = list(islice(honest_deals(TABLE_SIZES), 30))
    first, second = (pickle.loads(pickle.dumps(tally(part))) for part in (games[:9], games[9:]))
    assert second + first == first + second == tally(games)
    assert first.legal == 9


def test_a_tally_does_not_grow_with_the_games_or_the_faults():
    deals = honest_deals()
    few = tally(islice(deals, 100)) + sum([Tally.of_fault(Fault("a", "bots", ""))] * 50, Tally())
    many = few + few + tally(islice(deals, 1000))
    assert (many.failed["bots"], len(many.faults)) == (100, FAULTS_LISTED)
    assert len(pickle.dumps(many)) < 1.2 * len(pickle.dumps(few))


@pytest.mark.parametrize("chance", [Fraction(1, 2), Fraction(3, 16), Fraction(3, 4)])
def test_the_binomial_tail_is_exact(chance):
    for hits in range(62):
        exact = sum(comb(60, k) * chance**k * (1 - chance) ** (60 - k) for k in range(hits, 61))
        assert at_least(hits, 60, float(chance)) == pytest.approx(float(exact), rel=1e-9, abs=0)


def test_the_interval_is_clopper_and_pearsons():
    assert Share(5, 10, 0.5, 0.025).interval == pytest.approx((0.1871, 0.8129), abs=1e-4)
    assert Share(0, 10, 0.5, 0.025).interval == pytest.approx((0, 0.3085), abs=1e-4)


def test_a_share_is_flagged_just_when_its_interval_misses_what_chance_gives():
    for hits in range(81):
        share = Share(hits, 80, 0.3, 0.006)
        low, high = share.interval
        assert (share.too_many, share.too_few) == (low > 0.3, high < 0.3)


@pytest.mark.parametrize("chance", [1 / 4, 1 / 2, 2 / 3])
@pytest.mark.parametrize("rigged", [1 / 2, 1 / 5, 1 / 10])
def test_the_deals_said_to_be_needed_do_notice_about_19_times_in_20(chance, rigged):
    trials = Share(0, 1, chance, 0.006).trials_to_notice(rigged)
    alarm = next(hits for hits in count() if Share(hits, trials, chance, 0.006).too_many)
    assert 0.94 < at_least(alarm, trials, chance + rigged * (1 - chance)) < 0.98
