"""Adding to the ledgers, and moving their old entries to the archive."""

from service.application.ledger.entries import Ledger
from service.application.services import Services
from service.audit.ledger import Cause
from service.game.table import Table
from service.times import SECOND


def ledger_of(rami: Services, portal_id: str) -> Ledger:
    archived = rami.archive.ledgers if rami.archive else None
    return Ledger(portal_id, rami.store.ledgers, archived)


def record_deletion(rami: Services, table: Table, cause: Cause) -> None:
    """It must come before the log goes. It is safe to repeat, and does nothing for guests."""
    store = rami.store
    store.ledgers.note(table.header.portal_id, table.id, table.hash, store.clock.now(), cause)


def keep_ledgers(rami: Services) -> bool:
    """One step for each portal. False if there was nothing to do."""
    portal_ids, found_work = rami.store.portals.ids(), False
    old = rami.store.clock.now() - rami.settings.archive_after_seconds * SECOND
    backlogs = rami.store.ledgers.backlogs(portal_ids)
    for portal_id, (has_notes, oldest) in zip(portal_ids, backlogs, strict=True):
        if has_notes:
            found_work |= ledger_of(rami, portal_id).chain_some()
        if rami.archive and oldest is not None and oldest <= old:
            found_work |= ledger_of(rami, portal_id).archive_some(recorded_by=old)
    return found_work
