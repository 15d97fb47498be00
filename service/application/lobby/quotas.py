"""How much of the lobby one player may take up. None of it binds a portal's own key."""

from contextlib import suppress
from itertools import islice

from service.application.access import Caller
from service.application.errors import NoSuchGame, RateLimited
from service.application.lists.live import lists_for, live_tables_of
from service.application.lists.shelves import Shelf
from service.application.lobby.plans import Plan
from service.application.services import Services
from service.archive.errors import ArchiveUnavailable
from service.eventsourcing.errors import UnreadableLog
from service.game.table import Table
from service.times import DAY, SECOND, Millis

#: Scripted deals make a log large, so this many of them count as one more table.
_DEALS_PER_TABLE = 5
#: A table that is dealt keeps its place in the lobby for this long, even if it ends at once.
_SHORTEST_LISTING: Millis = 60 * SECOND
#: Guests are free, so after this many have left one table its joins are also counted by address.
_BUSY_TABLE = 20


def spend_table(rami: Services, caller: Caller, address: str, plan: Plan) -> None:
    if caller.player_id is None or not rami.settings.rate_limits:
        return
    most, with_people = rami.settings.live_tables_per_player, plan.is_for_several_humans
    if _has_live_tables(rami, caller.player_id, most, with_people):
        tables = "tables with people" if with_people else "tables against bots"
        raise RateLimited(f"You are at {most} {tables} already. Finish or leave one first.", 60)
    cost = 1 + len(plan.create.deals) // _DEALS_PER_TABLE
    rami.limits.tables.spend(caller.player_id, cost)
    rami.limits.address_tables.spend(address, cost)


def is_left_off_the_list(rami: Services, caller: Caller, plan: Plan, game_id: str) -> bool:
    """A player has a few places in the lobby. Takes one for this table, if one is free."""
    is_public = plan.create.options.visibility == "public"
    if not is_public or caller.player_id is None or not rami.settings.rate_limits:
        return False
    reservations = rami.store.reservations
    for number in range(rami.settings.listed_tables_per_player):
        place = f"{caller.player_id} {number}"
        if (holder := reservations.find("listing", place)) and _is_done_with(rami, holder):
            reservations.release("listing", place, holder)
        claim = f"{game_id} {rami.store.clock.now()}"
        if reservations.reserve("listing", place, claim, DAY).startswith(game_id):
            return False
    return True


def has_hopped(rami: Services, caller: Caller, table: Table) -> bool:
    departures = table.game.departed.count(caller.player_id)
    return rami.settings.rate_limits and departures >= rami.settings.joins_per_table


def refuse_hopping(rami: Services, caller: Caller, address: str, table: Table) -> None:
    if has_hopped(rami, caller, table):
        raise RateLimited("You have joined and left this table too often. Choose another.", 3600)
    if len(table.game.departed) >= _BUSY_TABLE:
        rami.limits.joins_at_a_busy_table.spend(f"{address} {table.id}")


def _has_live_tables(rami: Services, player_id: str, count: int, with_people: bool) -> bool:
    """Games against bots are counted apart: left ones last a month, and must not keep friends out.

    The list may name tables that are no longer live, so only a long one is checked.
    """
    if rami.store.lists.count(lists_for([Shelf(player_id)])) < count:
        return False
    alike = (each for each in live_tables_of(rami, player_id) if _has_people(each) == with_people)
    return len([*islice(alike, count)]) == count


def _has_people(table: Table) -> bool:
    return sum(seat.kind != "bot" for seat in table.game.seats) > 1


def _is_done_with(rami: Services, claim: str) -> bool:
    game_id, made_at = claim.split()
    is_recent = rami.store.clock.now() < int(made_at) + _SHORTEST_LISTING
    with suppress(NoSuchGame, UnreadableLog, ArchiveUnavailable):
        game = rami.tables.load(game_id).game
        return game.status != "waiting" and not (is_recent and game.round.number)
    return not is_recent
