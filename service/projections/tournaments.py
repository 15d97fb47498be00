"""What follows from the tournaments' logs: how each is found, and the webhook that it owes."""

from collections.abc import Callable

from service.eventsourcing.projection import Subscriber
from service.store import Store
from service.store.lobby.tournament_codes import LIFETIME
from service.store.people.portals import PUBLIC_PORTAL
from service.tournament import Event, Tournament
from service.tournament.aggregate import TournamentAggregate
from service.tournament.events import Created, Ended, Entered

#: Webhook progress is kept by log id. This prefix tells a tournament's from a game's.
WEBHOOK_PREFIX = "tournament_"
#: That progress is a version. A tournament has one webhook, so it only ever goes from 0 to this.
WEBHOOK_VERSION = 1


def tournament_projections(store: Store) -> list[Subscriber[TournamentAggregate]]:
    return [TournamentIndex(store), OwedTournamentWebhook(store)]


class TournamentIndex:
    """The lists behind `GET /v1/tournaments`, and the codes."""

    name = "tournaments"

    def __init__(self, store: Store) -> None:
        self._store = store

    def wants(self, aggregate: TournamentAggregate, event: Event) -> bool:
        return isinstance(event, Created | Entered | Ended)

    def apply(self, aggregate: TournamentAggregate) -> None:
        store, tournament = self._store, aggregate.tournament
        store.tournament_lists.file(tournament, _owners(tournament))
        if tournament.result:
            everyone = {*_owners(tournament), *tournament.entries}
            store.tournament_lists.unfile_as_live(tournament, everyone)
        if (age := store.clock.now() - tournament.created_at) < LIFETIME:
            portal_id, code = tournament.setup.portal_id, aggregate.header.invite_code
            store.tournament_codes.hold(portal_id, code, aggregate.id, age)

    def reset(self, find: Callable[[str], TournamentAggregate | None]) -> None:
        """A stray code needs no sweep: it is checked against the log, and it expires."""

        def filing_of(tournament_id: str) -> tuple[Tournament, list[str]] | None:
            aggregate = find(tournament_id)
            return (aggregate.tournament, _owners(aggregate.tournament)) if aggregate else None

        self._store.tournament_lists.sweep(filing_of)


class OwedTournamentWebhook:
    def __init__(self, store: Store) -> None:
        self._store = store

    def wants(self, aggregate: TournamentAggregate, event: Event) -> bool:
        return isinstance(event, Ended) and aggregate.tournament.setup.organiser_id is None

    def apply(self, aggregate: TournamentAggregate) -> None:
        store, setup = self._store, aggregate.tournament.setup
        if not aggregate.tournament.result or setup.organiser_id:
            return
        portal = store.portals.get(setup.portal_id, fresh=True)
        if portal and portal.webhook_url and aggregate.at >= portal.webhooks_since:
            subject = WEBHOOK_PREFIX + aggregate.id
            store.deliveries.owe(portal.id, subject, WEBHOOK_VERSION, store.clock.now())


def _owners(tournament: Tournament) -> list[str]:
    setup = tournament.setup
    owners = (setup.portal_id, setup.organiser_id, *tournament.entrants)
    return [owner for owner in owners if owner and owner != PUBLIC_PORTAL]
