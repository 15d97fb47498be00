"""Adding to the ledgers, and moving their old entries to the archive."""

from service.application.ledger import Ledger
from service.application.services import Services
from service.archive.ledger import ArchivedLedgers
from service.audit.ledger import Cause
from service.game.table import Table
from service.times import SECOND


def ledger_of(rami: Services, portal_id: str) -> Ledger:
    archived = ArchivedLedgers(rami.archive.database) if rami.archive else None
    return Ledger(portal_id, rami.store.ledgers, archived)


def record_deletion(rami: Services, table: Table, cause: Cause) -> None:
    """It must come before the log goes. It is safe to repeat, and does nothing for guests."""
    store = rami.store
    store.ledgers.note(table.header.portal_id, table.id, table.hash, store.clock.now(), cause)


def keep_ledgers(rami: Services) -> bool:
    """One step for each portal. False if there was nothing to do."""
    old = rami.store.clock.now() - rami.settings.archive_after_seconds * SECOND
    ledgers = [ledger_of(rami, portal_id) for portal_id in rami.store.portals.ids()]
    steps = [ledger.chain_some() for ledger in ledgers]
    if rami.archive:
        steps += [ledger.archive_some(recorded_by=old) for ledger in ledgers]
    return any(steps)
