"""Making a tournament, and who is in it."""

from service.game import AlreadyStarted, InvalidSetup
from service.game.setup import check_options, check_table
from service.tournament.commands import Create, Withdraw
from service.tournament.events import Created, Entered, Event, Withdrew
from service.tournament.refusals import TournamentFull
from service.tournament.state import Tournament

MIN_PLAYERS = 2
MAX_PLAYERS = 256
ROUND_COUNTS = range(1, 21)
#: Enough to leave one winner in a class of 32.
DEFAULT_ROUND_COUNT = 5

#: Joining and leaving is the only loop that the rules do not end, so these two bound every log.
#: The first keeps one player from using up the second, which would lock out all the others.
MAX_ENTRIES_PER_PLAYER = 10
MAX_ENTRIES = 2000

#: The options that a tournament sets for its games, and why.
FIXED_OPTIONS = {
    "visibility": ("private", "only its players and its organiser see them"),
    "start": ("when_ready", "no clock runs before both players are there"),
    "first_leader": ("first_seat", "the pairing shares out the lead"),
}


def create(tournament: Tournament, command: Create) -> list[Event]:
    if tournament.version:
        raise AlreadyStarted("This tournament has already been created.")
    _check(command)
    created = Created(
        tournament_id=command.tournament_id,
        portal_id=command.portal_id,
        level=command.level,
        round_count=command.round_count,
        options=command.options,
        organiser_id=command.organiser_id,
        group_id=command.group_id,
    )
    return [created, *map(Entered, command.player_ids)]


def enter(tournament: Tournament, player_id: str) -> list[Event]:
    entrants, entries = tournament.entrants, tournament.entries
    if entrants.get(player_id) == "in":
        return []
    if tournament.round.number == tournament.setup.round_count:
        raise AlreadyStarted("The last round has begun, so there is none left to join.")
    if player_id not in entrants and len(entrants) >= MAX_PLAYERS:
        raise TournamentFull(f"This tournament has its {MAX_PLAYERS} players.")
    if entries.get(player_id, 0) >= MAX_ENTRIES_PER_PLAYER:
        raise TournamentFull("You have left this tournament too often to join it again.")
    if sum(entries.values()) >= MAX_ENTRIES:
        raise TournamentFull("Too many players have come and gone here. Make a new tournament.")
    return [Entered(player_id)]


def withdraw(tournament: Tournament, command: Withdraw) -> list[Event]:
    is_in = tournament.entrants.get(command.player_id) == "in"
    return [Withdrew(command.player_id, command.reason)] if is_in else []


def _check(command: Create) -> None:
    check_table(command.level, players=2)
    if command.round_count not in ROUND_COUNTS:
        raise InvalidSetup("round_count", f"A tournament has 1 to {ROUND_COUNTS[-1]} rounds.")
    for name, (value, reason) in FIXED_OPTIONS.items():
        if getattr(command.options, name) != value:
            raise InvalidSetup(f"options.{name}", f"A tournament's games are {value}: {reason}.")
    check_options(command.options)
    if len(command.player_ids) > MAX_PLAYERS:
        raise InvalidSetup("player_ids", f"A tournament takes at most {MAX_PLAYERS} players.")
    if len(set(command.player_ids)) < len(command.player_ids):
        raise InvalidSetup("player_ids", "Name each player once.")
