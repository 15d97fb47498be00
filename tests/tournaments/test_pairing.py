from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.tournament import Enter, MoveOn, Withdraw, decide, standings
from service.tournament.matching import SECTION, cheapest_pairs
from tests.tournaments.on_paper import (
    after,
    by_chance,
    moved_on,
    played_out,
    scored,
    started,
    tables,
)

quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 10**6)


def finished(players, rounds, seed):
    return played_out(started(players, rounds, str(seed)), by_chance(Random(seed)))


def repeats(tournament):
    meetings = Counter(frozenset(table) for table in tables(tournament))
    return sum(count - 1 for count in meetings.values())


def every_way_to_pair(players):
    if not players:
        yield []
        return
    first, *rest = players
    for other in rest:
        for pairs in every_way_to_pair([player for player in rest if player != other]):
            yield [(first, other), *pairs]


@quick
@given(players=st.integers(2, 20), rounds=st.integers(1, 8), seed=seeds)
def test_whoever_is_in_has_one_table_a_round_however_players_come_and_go(players, rounds, seed):
    random = Random(seed)
    tournament = started(players, rounds, str(seed))
    while not tournament.result:
        seated = [id for pairing in tournament.round.pairings for id in pairing.player_ids]
        assert sorted(seated) == sorted(tournament.players_in)
        assert len(tournament.round.pairings) == (len(seated) + 1) // 2
        tournament = scored(tournament, by_chance(random))
        for _ in range(random.randrange(3) if tournament.round.number < rounds else 0):
            command = random.choice([Enter, Withdraw])(f"p{random.randrange(players + 3)}")
            tournament = after(tournament, command)
        tournament = moved_on(tournament)

    game_ids = [pairing.game_id for round in tournament.rounds for pairing in round.pairings]
    assert len(set(game_ids)) == len(game_ids)


@quick
@given(players=st.integers(2, 40), rounds=st.integers(1, 7), seed=seeds)
def test_nobody_meets_twice_while_there_are_others_to_meet(players, rounds, seed):
    opponents = players - 1 + players % 2
    # If all play all, the last to meet the bot may be a leader, who is given a repeat instead.
    assert repeats(finished(players, min(rounds, opponents - players % 2), seed)) == 0


@pytest.mark.parametrize("players", [4, 6, 8])
def test_a_small_group_can_play_all_against_all_with_no_repeat(players):
    opponents = players - 1 + players % 2
    assert [repeats(finished(players, opponents, seed)) for seed in range(25)] == [0] * 25


def test_once_everybody_has_met_the_repeats_are_shared_out():
    meetings = Counter(frozenset(table) for table in tables(finished(4, 6, seed=1)))
    assert list(meetings.values()) == [2] * 6


@quick
@given(players=st.sampled_from([4, 6, 8, 10]), seed=seeds)
def test_no_other_pairing_without_a_repeat_brings_closer_scores_together(players, seed):
    chance = by_chance(Random(seed))
    before = scored(moved_on(scored(started(players, 3, str(seed)), chance)), chance)
    points = {standing.player_id: standing.half_points for standing in standings(before)}
    met = set(map(frozenset, tables(before)))
    leads = Counter(table[0] for table in tables(before))

    def is_allowed(pair):
        third_in_a_row = leads[pair[0]] == leads[pair[1]] != 1
        return frozenset(pair) not in met and not third_in_a_row

    def spread(pairs):
        return sum((points[one] - points[other]) ** 2 for one, other in pairs)

    chosen = [pairing.player_ids for pairing in moved_on(before).round.pairings]
    allowed = (pairs for pairs in every_way_to_pair(list(points)) if all(map(is_allowed, pairs)))
    assert spread(chosen) == min(map(spread, allowed))


@quick
@given(players=st.integers(12, 40), rounds=st.integers(1, 7), seed=seeds)
def test_nobody_leads_more_than_two_games_more_or_fewer_than_they_follow(players, rounds, seed):
    balance = Counter()
    for round in finished(players, rounds, seed).rounds:
        for pairing in round.pairings:
            for seat, player_id in enumerate(pairing.player_ids):
                balance[player_id] += 1 if seat == pairing.leader else -1
        assert max(map(abs, balance.values())) <= 2


def test_two_players_take_turns_to_lead():
    leaders = [table[0] for table in tables(finished(2, 6, seed=1))]
    assert Counter(leaders) == {"p0": 3, "p1": 3}


@quick
@given(players=st.sampled_from([3, 5, 7, 15, 31]), rounds=st.integers(2, 8), seed=seeds)
def test_before_the_last_round_everybody_has_played_the_bot_before_anybody_does_again(
    players, rounds, seed
):
    tournament = finished(players, rounds + 1, seed)
    alone = [table[0] for table in tables(tournament) if len(table) == 1][:-1]
    assert len(alone) == rounds
    for start in range(0, rounds, players):
        lap = alone[start : start + players]
        assert len(set(lap)) == len(lap)
    assert all(alone[number] != alone[number + 1] for number in range(rounds - 1))


def test_pairing_the_same_round_again_gives_the_same_tables():
    tournament = scored(started(31), by_chance(Random(1)))
    assert decide(tournament, MoveOn(), now=1) == decide(tournament, MoveOn(), now=2)


@pytest.mark.parametrize("players", [255, 256])
def test_the_largest_tournament_keeps_like_scores_together_with_no_repeat(players):
    tournament, chance = started(players, 6), by_chance(Random(players))
    for _ in range(5):
        tournament = moved_on(scored(tournament, chance))
        points = {standing.player_id: standing.half_points for standing in standings(tournament)}
        pairs = [p.player_ids for p in tournament.round.pairings if len(p.player_ids) == 2]
        gaps = [abs(points[one] - points[other]) for one, other in pairs]
        assert gaps.count(0) >= 0.85 * len(gaps)
    assert repeats(tournament) == 0


def test_a_section_that_cannot_avoid_a_repeat_looks_beyond_its_neighbours():
    field = [f"{rank:03}" for rank in range(2 * SECTION)]

    def cost(one, other):
        has_met_the_whole_section = one == "000" and int(other) < SECTION
        return 10**6 if has_met_the_whole_section else int(other) - int(one)

    pairs = cheapest_pairs(field, cost, too_costly=10**6, look_ahead=False)
    assert sorted(player for pair in pairs for player in pair) == field
    assert max(cost(*pair) for pair in pairs) < 10**6
