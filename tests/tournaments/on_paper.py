"""Tournaments with no server and no cards: results are simply declared."""

from service.game import Options
from service.tournament import Create, MoveOn, Open, Score, Start, Tournament, decide, evolve

OPTIONS = Options(start="when_ready")
FIRST_WINS, SECOND_WINS, DRAWN, BOTH_AWAY = (2, 0), (0, 2), (1, 1), (0, 0)


def after(tournament, *commands, now=0):
    for command in commands:
        for event in decide(tournament, command, now):
            tournament = evolve(tournament, event, now)
    return tournament


def waiting(players, rounds=3, id="t"):
    player_ids = tuple(f"p{number}" for number in range(players))
    return after(Tournament(), Create(id, "portal", 1, rounds, OPTIONS, player_ids=player_ids))


def started(players, rounds=3, id="t"):
    return after(waiting(players, rounds, id), Start(), Open(1))


def scored(tournament, result=lambda pairing: FIRST_WINS):
    """With every game of the round ended."""
    pairings = tournament.round.pairings
    return after(tournament, *(Score(p.game_id, result(p)[: len(p.player_ids)]) for p in pairings))


def nobody_came(tournament):
    for p in tournament.round.pairings:
        seats = len(p.player_ids)
        tournament = after(tournament, Score(p.game_id, BOTH_AWAY[:seats], (0, 1)[:seats]))
    return after(tournament, MoveOn())


def moved_on(tournament):
    tournament = after(tournament, MoveOn())
    return tournament if tournament.result else after(tournament, Open(tournament.round.number))


def played_out(tournament, result=lambda pairing: FIRST_WINS):
    while not tournament.result:
        tournament = moved_on(scored(tournament, result))
    return tournament


def by_chance(random):
    return lambda pairing: random.choice([FIRST_WINS, SECOND_WINS] * 4 + [DRAWN, BOTH_AWAY])


def tables(tournament):
    """The players of every table of every round."""
    return [pairing.player_ids for round in tournament.rounds for pairing in round.pairings]
