"""The ready check: a full table is dealt once every player has agreed to play."""

import re

from service.game import rounds
from service.game.draft import Draft
from service.game.events import Ended, Left, Readied
from service.game.refusals import AlreadyStarted, InvalidSetup, NotSeated, TableNotFull
from service.game.state import Game

_ENTROPY = re.compile("[0-9a-f]{64}")


def ready(draft: Draft, seat: int, entropy: str | None) -> None:
    game = draft.game
    if seat not in range(len(game.seats)) or game.seats[seat].kind != "human":
        raise NotSeated(f"No player sits in seat {seat}.")
    if entropy is not None and not _ENTROPY.fullmatch(entropy):
        raise InvalidSetup("entropy", "Entropy is 64 lowercase hex digits.")
    if game.open_seats:
        raise TableNotFull("A seat is still open. Say that you are ready once the table is full.")
    if not game.has_ready_check:
        raise AlreadyStarted("The cards have been dealt. This table has no ready check.")
    if game.status == "waiting" and not game.seats[seat].readied:
        draft.add(Readied(seat, entropy))
        deal_if_all_are_ready(draft)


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
    was_wanted = game.origin.quick_play or game.full_at is not None
    return was_wanted and not any(seat.kind == "human" for seat in game.seats)


def _not_ready(game: Game) -> list[int]:
    return [seat for seat in range(len(game.seats)) if not game.is_ready(seat)]
