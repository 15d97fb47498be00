"""Remaking every index and all due work from the logs. It only adds, so games can go on."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from service import invites, upkeep
from service.audit.verify import verify_log
from service.errors import NoSuchGame
from service.game import Millis
from service.store import Store
from service.store.logs import UnreadableLog
from service.store.portals import PUBLIC_PORTAL
from service.tables import Table, Tables, no_change


class Outcome(NamedTuple):
    game_id: str
    #: Why the log does not verify. It names no card.
    fault: str | None


def rebuild(store: Store) -> Iterator[Outcome]:
    tables = Tables(store)
    results: list[tuple[Millis, str, str]] = []
    for game_id in set(store.logs.game_ids()):
        fault = _fault_in(store, game_id)
        # A log that is wrong but can still be folded is indexed, so that it can be looked into.
        with suppress(*((UnreadableLog, NoSuchGame, LookupError, ValueError) if fault else ())):
            table = tables.change(game_id, no_change)
            _index(store, table)
            if table.game.result and table.header.portal_id != PUBLIC_PORTAL:
                results.append((table.game.updated_at, game_id, table.header.portal_id))
        yield Outcome(game_id, fault)
    for ended_at, game_id, portal_id in sorted(results):
        store.results.add(portal_id, game_id, ended_at)


def _fault_in(store: Store, game_id: str) -> str | None:
    try:
        header, entries = store.logs.read(game_id)
    except UnreadableLog as error:
        return f"Event {error.version} cannot be read."
    if header is None:
        return "Its first event is missing."
    finding = verify_log(game_id, header.seed, entries)
    return f"Event {finding.version}: {finding.summary}" if finding else None


def _index(store: Store, table: Table) -> None:
    header, game = table.header, table.game
    store.listings.file(header, game)
    upkeep.owe_webhooks(store, header, game)
    age = store.clock.now() - game.created_at
    if header.invite_code and age < invites.LIFETIME:
        invites.hold(store, header.portal_id, header.invite_code, game.id, age)
