"""Making a tournament, and who is in it."""

from service.game import AlreadyStarted, InvalidSetup
from service.game.setup import check_options, check_table
from service.tournament.commands import Create, Rename, Rest, Withdraw
from service.tournament.events import Created, Entered, Event, Renamed, Rested, Withdrew
from service.tournament.refusals import Excluded, NoSuchEntrant, TournamentFull
from service.tournament.state import Tournament

MIN_PLAYERS = 2
MAX_PLAYERS = 256
ROUND_COUNTS = range(1, 21)

#: The rules do not end joining and leaving, or renaming and resting, so these bound them.
#: The first keeps one player from using up the second, which would lock out all the others.
MAX_ENTRIES_PER_PLAYER = 10
MAX_ENTRIES = 2000
MAX_CORRECTIONS = 2000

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
        class_id=command.class_id,
    )
    return [created, *map(Entered, command.player_ids)]


def enter(tournament: Tournament, player_id: str) -> list[Event]:
    entrants, entries = tournament.entrants, tournament.entries
    if entrants.get(player_id) == "in":
        return []
    if player_id in tournament.excluded:
        raise Excluded
    if tournament.round.number == tournament.round_count:
        raise AlreadyStarted("The last round has begun, so there is none left to join.")
    if player_id not in entrants and len(entrants) >= MAX_PLAYERS:
        raise TournamentFull(f"This tournament has its {MAX_PLAYERS} players.")
    if entries.get(player_id, 0) >= MAX_ENTRIES_PER_PLAYER:
        raise TournamentFull("You have left this tournament too often to join it again.")
    if sum(entries.values()) >= MAX_ENTRIES:
        raise TournamentFull("Too many players have come and gone here. Make a new tournament.")
    return [Entered(player_id)]


def withdraw(tournament: Tournament, command: Withdraw) -> list[Event]:
    """Whoever has left can still be removed, so that leaving first does not save their place."""
    player_id, reason = command.player_id, command.reason
    if reason == "excluded":
        if player_id not in tournament.entries:
            raise NoSuchEntrant
        is_news = player_id not in tournament.excluded
    else:
        presence = tournament.entrants.get(player_id)
        is_news = presence == "in" or (presence, reason) == ("left", "removed")
    return [Withdrew(player_id, reason)] if is_news else []


def correct(tournament: Tournament, command: Rename | Rest) -> list[Event]:
    player_id = command.player_id
    if player_id not in tournament.entrants:
        raise NoSuchEntrant
    if isinstance(command, Rest) and command.resting == (player_id in tournament.resting):
        return []
    if tournament.corrections >= MAX_CORRECTIONS:
        raise TournamentFull("Its players have been changed too often. Make a new tournament.")
    return [Rested(player_id, command.resting) if isinstance(command, Rest) else Renamed(player_id)]


def _check(command: Create) -> None:
    check_table(command.level, players=2)
    if command.round_count not in (None, *ROUND_COUNTS):
        raise InvalidSetup("round_count", f"A tournament has 1 to {ROUND_COUNTS[-1]} rounds.")
    for name, (value, reason) in FIXED_OPTIONS.items():
        if getattr(command.options, name) != value:
            raise InvalidSetup(f"options.{name}", f"A tournament's games are {value}: {reason}.")
    check_options(command.options)
    if len(command.player_ids) > MAX_PLAYERS:
        raise InvalidSetup("player_ids", f"A tournament takes at most {MAX_PLAYERS} players.")
    if len(set(command.player_ids)) < len(command.player_ids):
        raise InvalidSetup("player_ids", "Name each player once.")
