"""The ready check: a full table is dealt once every player is there and agrees to play."""

import re

from service.game import rounds
from service.game.draft import Draft
from service.game.events import CameBack, Ended, Left, Readied, WentAway
from service.game.refusals import AlreadyStarted, InvalidSetup, NotSeated, TableNotFull
from service.game.state import Game

_ENTROPY = re.compile("[0-9a-f]{64}")


def ready(draft: Draft, seat: int, entropy: str | None) -> None:
    game = draft.game
    require_player_in(game, seat)
    if entropy is not None and not _ENTROPY.fullmatch(entropy):
        raise InvalidSetup("entropy", "Entropy is 64 lowercase hex digits.")
    if game.open_seats and not game.is_rematch:
        raise TableNotFull("A seat is still open. Say that you are ready once the table is full.")
    if not game.has_ready_check and game.status != "waiting":
        raise AlreadyStarted("The cards have been dealt. This table has no ready check.")
    if game.has_ready_check and game.status == "waiting" and not game.seats[seat].readied:
        draft.add(Readied(seat, entropy))
        deal_if_all_are_ready(draft)


def note_presence(draft: Draft, seat: int, present: bool) -> None:
    game = draft.game
    require_player_in(game, seat)
    if game.status != "waiting":
        raise AlreadyStarted("The cards have been dealt. The clock now deals with absences.")
    if game.records_presence and present == game.seats[seat].away:
        draft.add(CameBack(seat) if present else WentAway(seat))
        deal_if_all_are_ready(draft)


def require_player_in(game: Game, seat: int) -> None:
    if seat not in game.humans:
        raise NotSeated(f"No player sits in seat {seat}.")


def deal_if_all_are_ready(draft: Draft) -> None:
    if not _not_ready(draft.game):
        rounds.deal(draft)


def unseat_those_not_ready(draft: Draft) -> None:
    for seat in _not_ready(draft.game):
        draft.add(Left(seat, draft.game.seats[seat].player_id, None, "not_ready"))
    if is_deserted(draft.game):
        draft.add(Ended(None, "cancelled"))


def is_deserted(game: Game) -> bool:
    """After a player has gone: whether nobody is left to wait for others.

    A table that a portal made with open seats has never been full, and goes on waiting.
    """
    if game.origin.tournament_id:
        return True
    if game.is_rematch:
        asker = game.origin.creator_id
        return not any(game.seats[n].readied or id == asker for n, id in game.humans.items())
    was_wanted = game.origin.quick_play or game.full_at is not None
    return was_wanted and not game.humans


def _not_ready(game: Game) -> list[int]:
    return [seat for seat in range(len(game.seats)) if not game.is_ready(seat)]
