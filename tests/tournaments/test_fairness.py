"""The ranking by example, then pairing and ranking as properties of seeded lessons."""

from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise, permutations
from random import Random

import pytest

from service.tournament import (
    Enter,
    Finish,
    MoveOn,
    NextRound,
    Open,
    Pairing,
    Rest,
    Score,
    Withdraw,
    evolve,
    standings,
)
from service.tournament.events import Ended, Opened, Paired
from tests.tournaments.on_paper import after, played_out, started, waiting


def played(players, *rounds):
    """In a round, "01" is p0 beating p1, "0" is p0 beating the bot, and "01?" has p1 away."""
    tournament = waiting(players, len(rounds) + 1)
    for number, round in enumerate(rounds, start=1):
        seated = {game: tuple(f"p{n}" for n in game.rstrip("?")) for game in round.split()}
        pairings = tuple(Pairing(game, ids, 0) for game, ids in seated.items())
        tournament = evolve(evolve(tournament, Paired(number, pairings), 0), Opened(number), 0)
        for game, ids in seated.items():
            away = (1,) if "?" in game else ()
            tournament = after(tournament, Score(game, (2, 0)[: len(ids)], away))
    return tournament


def ranks(tournament):
    return [(row.rank, row.player_id, row.tie_break) for row in standings(tournament)]


def test_three_who_beat_each_other_in_a_circle_share_their_rank():
    assert [row.rank for row in standings(played(4, "01 23", "02 31", "30 21"))] == [1, 1, 1, 4]


def test_the_game_between_two_who_are_level_decides():
    assert ranks(played(4, "01 23", "02 31", "30 12")) == [
        *((1, "p3", None), (2, "p0", "head_to_head"), (3, "p1", None), (4, "p2", "head_to_head"))
    ]


def test_then_the_stronger_opponents():
    assert ranks(played(6, "01 23 45", "04 25 13"))[:2] == [(1, "p0", None), (2, "p2", "opponents")]


def test_a_shared_first_place_has_no_winner_and_the_bot_costs_no_place():
    ended = after(played(5, "01 23 4"), Finish())
    assert [row.rank for row in standings(ended)] == [1, 1, 1, 4, 4]
    assert ended.result.winner_id is None


def test_whoever_never_came_is_behind_whoever_lost_and_costs_their_opponent_nothing():
    assert ranks(played(4, "10? 23")) == [
        *((1, "p1", None), (1, "p2", None), (3, "p3", None), (4, "p0", "absent"))
    ]


def test_a_tournament_that_ended_under_release_1_1_keeps_its_order_with_no_shared_rank():
    """It broke ties by opponents' points, in which the bot had none, and then by joining."""
    ended = evolve(played(5, "0 12 34", "13 02 4"), Ended("p1", "completed"), 0)
    assert ranks(ended) == [(rank, f"p{n}", None) for rank, n in enumerate("10342", start=1)]


@cache
def lesson(size):
    """Each state at which a round was paired, and the end. Children come late, rest and go."""
    random = Random(size)
    tournament, states = started(size, random.choice([None, 7]), f"lesson {size}"), []
    truants = {f"p{n}" for n in range(size) if random.random() < 0.06}
    while not tournament.result:
        states.append(tournament)
        for p in tournament.round.pairings:
            seats = range(len(p.player_ids))
            away = tuple(s for s in seats if p.player_ids[s] in truants or random.random() < 0.05)
            points = random.choice([(2, 0), (0, 2)] * 5 + [(1, 1)])
            points = tuple(0 if s in away else 2 if away else points[s] for s in seats)
            tournament = after(tournament, Score(p.game_id, points, away))
        child, other = (random.choice(tournament.players_in) for _ in range(2))
        late = Enter(f"late{len(states)}")
        incidents = [late, Rest(child), Rest(other, False), Withdraw(child, "removed")]
        if tournament.round.number < tournament.round_count:
            tournament = after(tournament, *random.sample(incidents[:3], 2))
        if random.random() < 0.2:
            tournament = after(tournament, incidents[3])
        tournament = after(tournament, MoveOn())
        if tournament.paused:
            may_go_on = len(tournament.players_to_pair) > 1 and len(states) < 12
            resume = [NextRound(tournament.round_number), MoveOn()]
            tournament = after(tournament, *(resume if may_go_on else [Finish()]))
        if not tournament.result:
            tournament = after(tournament, Open(tournament.round.number))
    return states, tournament


sizes = pytest.mark.parametrize("size", [*range(2, 17), 19, 24, 25, 32, 33, 47, 52, 63, 64])


def games(tournament):
    return [(p, r.scores[p.game_id]) for r in tournament.rounds for p in r.pairings]


@sizes
def test_rounds_are_paired_fairly_whoever_comes_and_goes(size):
    for tournament in lesson(size)[0]:
        *earlier, round = tournament.rounds
        seated = [id for pairing in round.pairings for id in pairing.player_ids]
        assert sorted(seated) == sorted(tournament.players_to_pair)
        leads, met = defaultdict(str), set()
        for pairing in (pairing for each in earlier for pairing in each.pairings):
            met.add(frozenset(pairing.player_ids))
            for seat, id in enumerate(pairing.player_ids):
                leads[id] += "LF"[seat != pairing.leader]
        points = {row.player_id: row.half_points for row in standings(tournament)}
        scores, is_last = {points[id] for id in seated}, round.number == tournament.round_count
        for pairing in round.pairings:
            ids = pairing.player_ids
            assert frozenset(ids) not in met or len(seated) <= round.number + 2
            if is_last and len(ids) == 1:
                assert points[ids[0]] < max(scores) or len(scores) == 1
            for seat, id in enumerate(() if is_last else ids):
                assert leads[id][-2:] != "LF"[seat != pairing.leader] * 2


@sizes
def test_the_ranking_is_fair_whoever_comes_and_goes(size):
    ended = lesson(size)[1]
    rows = {row.player_id: row for row in standings(ended)}
    came, margin = set(), Counter()
    for pairing, score in games(ended):
        came |= {id for seat, id in enumerate(pairing.player_ids) if seat not in score.absent}
        if len(ids := pairing.player_ids) == 2:
            margin[ids] += score.half_points[0] - score.half_points[1]
            margin[ids[::-1]] = -margin[ids]
    merit = {id: (not ended.is_removed(id), id in came, rows[id].half_points) for id in rows}
    wins = {pair for pair, by in margin.items() if by > 0 and merit[pair[0]] == merit[pair[1]]}

    for one, other in permutations(rows, 2):
        if merit[one] > merit[other] or ((one, other) in wins and not leads_to(wins, other, one)):
            assert rows[one].rank < rows[other].rank
    for above, row in pairwise(rows.values()):
        if row.rank != above.rank:
            assert (row.tie_break is None) == (row.half_points < above.half_points)
    first = [id for id, row in rows.items() if row.rank == 1]
    may_win = len(first) == 1 and all(merit[first[0]])
    assert ended.result.winner_id == (first[0] if may_win else None)


def leads_to(wins, start, goal):
    reached = {start}
    while beaten := {loser for winner, loser in wins if winner in reached} - reached:
        reached |= beaten
    return goal in reached


@sizes
def test_the_default_number_of_rounds_leaves_at_most_one_unbeaten(size):
    random = Random(size)
    ended = played_out(started(size, None, str(size)), lambda _: random.choice([(2, 0), (0, 2)]))
    assert sum(row.half_points == 2 * len(ended.rounds) for row in standings(ended)) <= 1
