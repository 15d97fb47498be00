"""Deleting all that a group has played, as at the end of a school year."""

from collections.abc import Iterable, Iterator

from service import game, tournament
from service.application.ageing import archiving, deletion
from service.application.lists import ended, live
from service.application.lists.shelves import Shelf
from service.application.services import Services
from service.application.tournaments import listing
from service.archive.repository import AnyRepository
from service.store.lobby.lists import id_at


def delete_group(rami: Services, group_id: str) -> bool:
    """Cancel and delete a batch of its tournaments and games. Call it until all are gone."""
    shelves, size = [Shelf(group_id)], archiving.BATCH
    # Tournaments go first, since the end of a game could pair another round.
    found = listing.newest(rami, [group_id], None, size)
    remaining = _delete(rami, rami.tournaments, found, tournament.Cancel())
    found = [*rami.store.lists.newest(live.lists_for(shelves), None, size)]
    found += ended.newest(rami, shelves, ["private", "public"], game.LEVELS, None, size)
    remaining += _delete(rami, rami.tables, sorted({*found})[-size:], game.Cancel())
    if not remaining:
        rami.store.directory.forget_group(group_id)
    return not remaining


def catch_up_the_lists(rami: Services) -> Iterator[None]:
    """Those that `delete_group` reads. With no archive, a worker's own are kept up by nobody."""
    return rami.read_side.catch_up(ended.LISTS, listing.TOURNAMENTS)


def _delete(
    rami: Services, repository: AnyRepository, positions: Iterable[str], cancel: object
) -> int:
    """Returns how many there were."""
    logs = [
        log
        if log.state.result
        else repository.change(log.id, lambda now: [] if now.state.result else [cancel])
        for log, _ in archiving.load_all(repository, map(id_at, positions))
    ]
    deletion.delete_once_settled(rami, repository, logs, "portal")
    return len(logs)
