from sqlalchemy import select

from service.application.access import Caller
from service.application.results.projection import RESULTS, results
from service.application.services import Services
from service.game.table import Table


def list_results(
    rami: Services, caller: Caller, cursor: int, limit: int
) -> tuple[list[Table], int]:
    """The portal's games that ended after the cursor. Empty only when there are no more."""
    caller.require_portal()
    own = select(results).where(results.c.portal_id == caller.portal_id).order_by(results.c.cursor)
    while True:
        with rami.read_side.reading(RESULTS) as connection:
            rows = connection.execute(own.where(results.c.cursor > cursor).limit(limit)).all()
        # A log that cannot be read is skipped. Once it is repaired, it comes again at the end.
        found = (rami.tables.find(row.game_id) for row in rows)
        tables = [table for table in found if table and table.game.result and caller.may_see(table)]
        cursor = rows[-1].cursor if rows else cursor
        if tables or not rows:
            return tables, cursor
