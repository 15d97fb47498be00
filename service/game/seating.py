"""Before the deal: making a table, and taking or leaving its seats."""

from msgspec.structs import asdict, replace

from service.game import readiness
from service.game.commands import Create, Join
from service.game.draft import Draft
from service.game.events import Created, Ended, Joined, Left
from service.game.refusals import AlreadyStarted, InvalidSetup, TableFull
from service.game.setup import (
    Difficulty,
    Options,
    check_deals,
    check_options,
    check_practice,
    check_table,
)
from service.game.state import Game
from service.game.versions import BOTS_VERSION, RULES, can_express

#: Players could join and leave for ever. With this limit, every log has a greatest length.
MAX_EVENTS_BEFORE_THE_DEAL = 500


def create(draft: Draft, command: Create) -> None:
    if draft.game.version:
        raise AlreadyStarted("This game has already been created.")
    options = command.options
    level = check_table(command.level, command.players)
    check_options(options)
    check_deals(level, command.players, options, command.deals)
    if command.practice:
        check_practice(options, command.deals)
    if command.leader is not None and command.leader not in range(command.players):
        raise InvalidSetup("leader", f"There is no seat {command.leader}.")
    if options.visibility == "public":
        options = replace(options, first_leader="random")
    if options.start == "when_full":
        options = replace(options, ready_seconds=Options().ready_seconds)
    if not can_express(version := command.rules_version, options):
        raise InvalidSetup("options", f"Rules version {version} has no game with these options.")
    if command.practice and "practice" not in RULES[version].created:
        raise InvalidSetup("practice", f"Rules version {version} has no practice.")
    known = {
        "bots_version": BOTS_VERSION,
        "practice": command.practice,
        **asdict(draft.game.origin),
    }
    draft.add(
        Created(
            game_id=command.game_id,
            rules_version=version,
            level=level.number,
            players=command.players,
            options=options,
            scripted=bool(command.deals or command.practice),
            deals=command.deals or None,
            seed_commitment=draft.game.seed.commitment,
            leader=command.leader,
            **{name: value for name, value in known.items() if name in RULES[version].created},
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
    joined = Joined(seat, command.player_id, command.difficulty)
    if command.ready_when_online and game.has_ready_check and command.player_id:
        mark = "ready_when_online" if game.records_presence else "always_ready"
        joined = replace(joined, **{mark: True})
    draft.add(joined)
    readiness.deal_if_all_are_ready(draft)


def leave(draft: Draft, seat: int) -> None:
    _require_waiting(draft.game, "To leave now, resign.")
    readiness.require_player_in(draft.game, seat)
    player_id = draft.game.seats[seat].player_id
    draft.add(Left(seat, player_id, None))
    game = draft.game
    # Those who are left may still want a rematch, so it is not its asker's to call off.
    is_off = len(game.humans) < 2 if game.is_rematch else player_id == game.origin.creator_id
    if is_off or readiness.is_deserted(game):
        draft.add(Ended(None, "cancelled"))


def start(draft: Draft, fill_with: Difficulty) -> None:
    _require_waiting(draft.game, "There is no seat left to fill.")
    for seat in draft.game.open_seats:
        join(draft, Join(difficulty=fill_with, seat=seat))


def may_start(game: Game, player_id: str) -> bool:
    """The creator may. So may anyone seated, among strangers or once a player has dropped out."""
    is_anyones = game.origin.quick_play or (game.full_at is not None and bool(game.departed))
    is_seated = game.seat_of(player_id) is not None
    return player_id == game.origin.creator_id or (is_anyones and is_seated)


def may_return(game: Game, player_id: str, *, all_were_named: bool) -> bool:
    """Whether a player who has lost or left their seat still sees the table, and may rejoin."""
    welcome = game.departed if all_were_named else game.missed_the_check
    return not game.round.number and player_id in welcome


def _require_waiting(game: Game, advice: str) -> None:
    if game.status != "waiting":
        raise AlreadyStarted(f"The cards have been dealt. {advice}")
