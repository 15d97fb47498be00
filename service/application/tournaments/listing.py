"""How a tournament is found: in the lists of its portal and its players, and by its code."""

from collections.abc import Iterable

from service.application.services import Services
from service.store import keys
from service.store.lobby.lists import id_at, position_of
from service.store.people.portals import PUBLIC_PORTAL
from service.tournament import Event, Tournament
from service.tournament.aggregate import TournamentAggregate
from service.tournament.events import Created, Ended, Entered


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


def sweep(rami: Services) -> None:
    """A stray code needs no sweep: it is checked against the log, and it expires."""

    def belongs(position: str, key: str) -> bool:
        found = rami.tournaments.find(id_at(position))
        return bool(found and position == _position(found.state) and key in _own_lists(found.state))

    rami.store.lists.sweep(keys.tournaments("*", "*"), belongs)


def _position(tournament: Tournament) -> str:
    return position_of(tournament.created_at, tournament.id)


def _own_lists(tournament: Tournament) -> list[str]:
    part = "ended" if tournament.result else "live"
    return [keys.tournaments(owner, part) for owner in _owners(tournament)]


def _owners(tournament: Tournament) -> Iterable[str]:
    setup = tournament.setup
    owners = (setup.portal_id, setup.organiser_id, *tournament.entrants)
    return [owner for owner in owners if owner and owner != PUBLIC_PORTAL]
