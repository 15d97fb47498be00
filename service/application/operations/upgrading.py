"""Indexing what an older release stored. Workers do it, in slices that are safe to repeat."""

from contextlib import suppress

from service.application.services import Services
from service.eventsourcing.errors import Unavailable, UnreadableLog

_RENEW_EVERY = 100


def require_backfilled(rami: Services) -> None:
    """For an answer that would be wrong while older games or players are missing from it."""
    if rami.store.upgrade.slices_left():
        raise Unavailable("Workers are still indexing what an older release stored.", 10)


def backfill_a_slice(rami: Services) -> bool:
    """False if there was none to do."""
    store = rami.store
    if not store.upgrade.slices_left():
        return False
    if (slice := store.upgrade.claim_slice(store.clock.now())) is None:
        return False
    kind, prefix = slice.split()
    ids, backfill = (
        (store.logs.ids(prefix), _game) if kind == "games" else (store.players.ids(prefix), _player)
    )
    for count, id in enumerate(ids, start=1):
        backfill(rami, id)
        if count % _RENEW_EVERY == 0:
            store.upgrade.renew(slice, store.clock.now())
    store.upgrade.finish(slice)
    return True


def _game(rami: Services, game_id: str) -> None:
    with suppress(UnreadableLog):  # It waits in the outbox until it is repaired.
        rami.tables.publish(game_id, 0)


def _player(rami: Services, player_id: str) -> None:
    rami.store.players.file(player_id)
