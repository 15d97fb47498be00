"""A round's life: it is paired, opened, perhaps stopped, and over when every game is scored."""

from service.game import AlreadyStarted, NotStarted
from service.tournament.commands import Score
from service.tournament.entering import MIN_PLAYERS
from service.tournament.events import Ended, Event, Opened, Paired, Scored, Stopped
from service.tournament.pairing import pair
from service.tournament.refusals import TooFewPlayers
from service.tournament.standings import standings
from service.tournament.state import Tournament


def start(tournament: Tournament) -> list[Event]:
    if tournament.rounds:
        raise AlreadyStarted("This tournament has started. Its rounds follow by themselves.")
    if len(tournament.players_in) < MIN_PLAYERS:
        raise TooFewPlayers(f"A tournament needs {MIN_PLAYERS} players. Wait for more to join.")
    return [Paired(1, pair(tournament))]


def open_round(tournament: Tournament, number: int) -> list[Event]:
    round = tournament.round
    return [Opened(number)] if round.number == number and not round.opened else []


def score(tournament: Tournament, command: Score) -> list[Event]:
    """A game counts once, however often its end is reported."""
    is_awaited = any(pairing.game_id == command.game_id for pairing in tournament.round.unscored)
    return [Scored(command.game_id, command.half_points)] if is_awaited else []


def cut_short(tournament: Tournament, number: int) -> list[Event]:
    round = tournament.round
    if number > len(tournament.opened_rounds):
        raise NotStarted(f"Round {number} has not begun.")
    if tournament.result or number != round.number or round.stopped or round.is_over:
        return []
    return [Stopped(number)]


def after_the_round(tournament: Tournament) -> list[Event]:
    number = tournament.round.number
    if number < tournament.setup.round_count and len(tournament.players_in) >= MIN_PLAYERS:
        return [Paired(number + 1, pair(tournament))]
    first = standings(tournament)[0]
    return [Ended(first.player_id if first.half_points else None, "completed")]
