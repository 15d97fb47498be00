"""What operators are told of the archive."""

from service.application.ageing.retention import portal_ids
from service.application.services import Services
from service.archive.errors import ArchiveUnavailable, ReadOnlyArchive, WrongArchive
from service.projections.read_side import CACHE_FILE
from service.times import SECOND

#: Workers look every second, so a game that has been due for this long is held up.
_LATE_SECONDS = 60


def backlog(rami: Services, late_by_seconds: int = 0) -> int:
    """The ended games that are due to be archived. Those that wait for a webhook are not."""
    if not rami.tables.logs.has_archive:
        return 0
    wait = (rami.settings.archive_after_seconds + late_by_seconds) * SECOND
    return rami.store.endings.count(portal_ids(rami), rami.store.clock.now() - wait)


def archive_trouble(rami: Services) -> dict[str, str]:
    """A line for each cause. Anyone may read it, so the driver's words go only to the log."""
    try:
        if archive := rami.archive:
            archive.database.ping()
    except ReadOnlyArchive:
        return {"archive": f"The archive is read-only. Games that wait for it: {backlog(rami)}."}
    except ArchiveUnavailable as error:
        what = error.cause if isinstance(error, WrongArchive) else "See the workers' log."
        return {
            "archive": f"The archive cannot be used, so older games answer 503. {what}"
            f" Games that wait for it: {backlog(rami)}."
        }
    trouble = _projections_trouble(rami)
    if backlog(rami, _LATE_SECONDS):
        trouble["archive_backlog"] = f"Games that wait to be archived: {backlog(rami)}."
    return trouble


def _projections_trouble(rami: Services) -> dict[str, str]:
    try:
        held_up = rami.read_side.held_up()
    except ArchiveUnavailable:
        return {
            "projections": "Lists of ended games, results, statistics and ledgers answer 503."
            f" With no archive, check that {CACHE_FILE} can be written in the data folder, or"
            " delete it. See the log."
        }
    line = f"Projections that fail or are far behind: {', '.join(held_up)}. See the log."
    return {"projections": line} if held_up else {}
