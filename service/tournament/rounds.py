"""A round's life: it is paired, opened, perhaps stopped, and over when every game is scored.

A round that should not count is dropped, and the next to be paired takes its number.
"""

from service.game import AlreadyStarted, NotStarted
from service.times import SECOND, Millis
from service.tournament import events as e
from service.tournament.commands import Score
from service.tournament.entering import MIN_PLAYERS
from service.tournament.evolve import evolve
from service.tournament.pairing import pair
from service.tournament.refusals import TooFewPlayers
from service.tournament.standings import standings, winner_id
from service.tournament.state import Tournament

#: A round that is played again keeps its number, so a second tap on "resume" would name it too.
_DOUBLE_TAP: Millis = 3 * SECOND


def rounds_for(players: int) -> int:
    """Each round halves the number of those who have won every game. This many leave one."""
    return (players - 1).bit_length()


def start(tournament: Tournament) -> list[e.Event]:
    if tournament.has_started:
        raise AlreadyStarted("This tournament has started. Its rounds follow by themselves.")
    _require_enough_players(tournament)
    planned = [] if tournament.round_count else [e.Planned(rounds_for(len(tournament.players_in)))]
    return [*planned, e.Paired(1, pair(tournament))]


def open_round(tournament: Tournament, number: int, game_id: str | None) -> list[e.Event]:
    round = tournament.round
    if round.number != number or round.opened:
        return []
    return [e.Opened(number)] if game_id in (None, round.pairings[0].game_id) else []


def score(tournament: Tournament, command: Score) -> list[e.Event]:
    """A game counts once, however often its end is reported."""
    is_awaited = any(pairing.game_id == command.game_id for pairing in tournament.round.unscored)
    return [e.Scored(command.game_id, command.half_points, command.absent)] if is_awaited else []


def next_round(tournament: Tournament, number: int, now: Millis) -> list[e.Event]:
    round = tournament.round
    if number > tournament.last_opened:
        raise NotStarted(f"Round {number} has not begun.")
    if tournament.result or number < tournament.last_opened:
        return []
    if tournament.paused:
        _require_enough_players(tournament)
        return [e.Resumed()]
    if number != round.number or not round.opened or round.stopped or round.is_over:
        return []
    if tournament.resumed_at is not None and now < tournament.resumed_at + _DOUBLE_TAP:
        return []
    return [e.Stopped(number)]


def between_rounds(tournament: Tournament) -> list[e.Event]:
    round = tournament.round
    if len(tournament.players_in) < MIN_PLAYERS:
        return finish(tournament)
    # An organiser who stopped the round is there, and has asked for the next.
    if round.nobody_came and not round.stopped:
        return [e.Dropped(round.number), e.Paused()]
    if round.number == tournament.round_count:
        return end(tournament, "completed")
    if len(tournament.players_to_pair) < MIN_PLAYERS:
        return [e.Paused()]
    return [e.Paired(round.number + 1, pair(tournament))]


def finish(tournament: Tournament) -> list[e.Event]:
    if not tournament.has_started:
        raise NotStarted("This tournament has not started. To call it off, cancel it.")
    round = tournament.round
    if not tournament.rounds or (round.is_over and not round.nobody_came):
        return end(tournament, "completed")
    dropped = e.Dropped(round.number)
    return [dropped, *end(evolve(tournament, dropped, tournament.updated_at), "completed")]


def end(tournament: Tournament, reason: e.EndReason) -> list[e.Event]:
    winner = winner_id(tournament) if reason == "completed" else None
    return [e.Ended(winner, reason, tuple(standings(tournament)))]


def _require_enough_players(tournament: Tournament) -> None:
    if len(tournament.players_to_pair) < MIN_PLAYERS:
        raise TooFewPlayers(
            f"A round needs {MIN_PLAYERS} players who are not resting. Wait for more to join."
        )
