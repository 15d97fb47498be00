"""Before the deal: making a table, and taking or leaving its seats."""

from msgspec.structs import replace

from service.game import rounds
from service.game.commands import Create, Join
from service.game.draft import Draft
from service.game.events import RULES_VERSION, Created, Joined, Left
from service.game.refusals import AlreadyStarted, InvalidSetup, NotSeated, TableFull
from service.game.setup import Difficulty, check_deals, check_options, check_table
from service.game.state import Game

#: Joining and leaving is the only loop that the rules do not end. This bounds every log.
MAX_EVENTS_BEFORE_THE_DEAL = 500


def create(draft: Draft, command: Create) -> None:
    if draft.game.version:
        raise AlreadyStarted("This game has already been created.")
    options = command.options
    level = check_table(command.level, command.players)
    check_options(options)
    check_deals(level, command.players, options, command.deals)
    if command.leader is not None and command.leader not in range(command.players):
        raise InvalidSetup("leader", f"There is no seat {command.leader}.")
    if options.visibility == "public":
        options = replace(options, first_leader="random")
    draft.add(
        Created(
            game_id=command.game_id,
            rules_version=RULES_VERSION,
            level=level.number,
            players=command.players,
            options=options,
            scripted=bool(command.deals),
            deals=command.deals or None,
            seed_commitment=draft.game.seed.commitment,
            leader=command.leader,
        )
    )


def join(draft: Draft, command: Join) -> None:
    game, open_seats = draft.game, draft.game.open_seats
    if bool(command.player_id) == bool(command.difficulty):
        raise InvalidSetup("player_id", "A seat takes either a player or a bot.")
    if command.player_id and game.seat_of(command.player_id) is not None:
        return
    if not open_seats:
        raise TableFull("Every seat is taken. Join another table.")
    if command.player_id and game.version >= MAX_EVENTS_BEFORE_THE_DEAL:
        raise TableFull("Too many players have come and gone here. Make a new table.")
    seat = open_seats[0] if command.seat is None else command.seat
    if seat not in open_seats:
        raise TableFull(f"Seat {seat} is not open.")
    draft.add(Joined(seat, command.player_id, command.difficulty))
    if len(open_seats) == 1:
        rounds.deal(draft)


def leave(draft: Draft, seat: int) -> None:
    _require_waiting(draft.game, "To leave now, resign.")
    if seat not in range(len(draft.game.seats)) or draft.game.seats[seat].kind != "human":
        raise NotSeated(f"No player sits in seat {seat}.")
    draft.add(Left(seat, draft.game.seats[seat].player_id, None))


def start(draft: Draft, fill_with: Difficulty) -> None:
    _require_waiting(draft.game, "There is no seat left to fill.")
    for seat in draft.game.open_seats:
        join(draft, Join(difficulty=fill_with, seat=seat))


def _require_waiting(game: Game, advice: str) -> None:
    if game.status != "waiting":
        raise AlreadyStarted(f"The cards have been dealt. {advice}")
