"""How a tournament is found: by its code, and in the lists of its portal, group and players.

As with games, live ones are listed in Redis, and ended ones in SQL.
"""

from collections.abc import Collection, Iterator

import sqlalchemy as sql

from service.application.services import Services
from service.archive.schema import Hex
from service.projections.projection import Projection, Row
from service.store import keys
from service.store.lobby.lists import id_at, position_of
from service.store.people.portals import PUBLIC_PORTAL
from service.tournament import Event, Tournament
from service.tournament.aggregate import TournamentAggregate
from service.tournament.events import Created, Ended, Entered

ended_tournaments = sql.Table(
    "tournaments_ended",
    sql.MetaData(),
    sql.Column("owner", Hex, primary_key=True),
    sql.Column("position", Hex, primary_key=True),
    sql.Column("tournament_id", Hex, nullable=False, index=True),
    sqlite_with_rowid=False,
)


def _rows_of(aggregate: TournamentAggregate) -> Iterator[Row]:
    row = {"position": _position(aggregate.tournament), "tournament_id": aggregate.id}
    return ({"owner": owner, **row} for owner in _owners(aggregate.tournament))


TOURNAMENTS = Projection("tournaments", 1, [ended_tournaments], rows_of_tournament=_rows_of)


class TournamentLists:
    def __init__(self, rami: Services) -> None:
        self._store = rami.store

    def wants(self, aggregate: TournamentAggregate, event: Event) -> bool:
        return isinstance(event, Created | Entered | Ended)

    def apply(self, aggregate: TournamentAggregate) -> None:
        store, tournament = self._store, aggregate.tournament
        everyone = {*_owners(tournament), *tournament.entries} if tournament.result else ()
        off = [keys.tournaments(owner, "live") for owner in everyone]
        store.lists.file(_position(tournament), on=_own_lists(tournament), off=off)
        code, age = aggregate.header.invite_code, store.clock.now() - tournament.created_at
        store.tournament_codes.hold(tournament.setup.portal_id, code, aggregate.id, age)


def newest(
    rami: Services,
    owners: Collection[str],
    before: str | None,
    limit: int,
    *,
    only_live: bool = False,
) -> list[str]:
    """The positions of these owners' newest tournaments before the one given."""
    # One is in the feed before it leaves the live lists, so reading them first misses none.
    live = [keys.tournaments(owner, "live") for owner in owners]
    found = {*rami.store.lists.newest(live, before, limit)}
    if not only_live:
        position = ended_tournaments.c.position
        page = sql.select(position).where(position < (before or "ff" * 17))
        page = page.order_by(position.desc()).limit(limit)
        with rami.read_side.reading(TOURNAMENTS) as connection:
            for owner in owners:
                theirs = page.where(ended_tournaments.c.owner == owner)
                found.update(connection.scalars(theirs).all())
    return sorted(found, reverse=True)[:limit]


def sweep(rami: Services) -> None:
    """A stray code needs no sweep: it is checked against the log, and it expires."""

    def belongs(position: str, key: str) -> bool:
        found = rami.tournaments.find(id_at(position))
        return bool(found and position == _position(found.state) and key in _own_lists(found.state))

    rami.store.lists.sweep(keys.tournaments("*", "*"), belongs)


def _position(tournament: Tournament) -> str:
    return position_of(tournament.created_at, tournament.id)


def _own_lists(tournament: Tournament) -> list[str]:
    owners = () if tournament.result else _owners(tournament)
    return [keys.tournaments(owner, "live") for owner in owners]


def _owners(tournament: Tournament) -> set[str]:
    setup = tournament.setup
    owners = (setup.portal_id, setup.group_id, setup.organiser_id, *tournament.entrants)
    return {owner for owner in owners if owner and owner != PUBLIC_PORTAL}
