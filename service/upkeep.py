"""What follows from a log: lists, the results feed and webhooks. Safe to repeat, in any order."""

from collections.abc import Iterable

from service.game import Created, Dealt, Ended, Event, Game, Joined
from service.store import Store
from service.store.codec import Header
from service.store.portals import PUBLIC_PORTAL


def is_needed(header: Header, events: Iterable[Event]) -> bool:
    """Ordinary moves need none. A later deal means that a round ended, which portals are told."""
    return any(
        isinstance(event, Created | Joined | Ended)
        or (isinstance(event, Dealt) and header.portal_id != PUBLIC_PORTAL)
        for event in events
    )


def bring_up_to_date(store: Store, header: Header, game: Game) -> None:
    store.listings.file(header, game)
    if header.portal_id != PUBLIC_PORTAL and game.result:
        store.results.add(header.portal_id, game.id, game.updated_at)
    owe_webhooks(store, header, game)


def owe_webhooks(store: Store, header: Header, game: Game) -> None:
    if header.portal_id == PUBLIC_PORTAL or game.status == "waiting":
        return
    portal = store.portals.get(header.portal_id, fresh=True)
    if portal and portal.webhook_url and game.updated_at >= portal.webhooks_since:
        store.deliveries.owe(portal.id, game.id, game.version, store.clock.now())
