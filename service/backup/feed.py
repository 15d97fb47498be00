"""The feed is copied before the logs, so that it says of no live game that it has ended.

A game may then be deleted before its log is reached. The backup would have its end, with no log and
no reason. So the deletions that came later are kept too, for the restore to note again.
"""

from collections.abc import Container, Iterator

import msgspec

from service.archive.database import Database
from service.backup.folder import Backup
from service.projections import feed
from service.store import Store
from service.store.logs.feed import Fact

LATE_FACTS = "late-facts.jsonl.gz"

_PAGE = 500


def late_deletions(
    store: Store, archive: Database | None, held: Container[str], since: int
) -> Iterator[bytes]:
    """`held` has the id of every log in the backup. Some of these the backup has already."""
    for fact in _facts_since(store, archive, since):
        if fact.kind == "deleted" and fact.subject not in held:
            yield msgspec.json.encode(fact)


def _facts_since(store: Store, archive: Database | None, since: int) -> Iterator[Fact]:
    """Facts only move from Redis to the archive, so reading in that order misses none."""
    after = since
    while page := store.feed.starting_at(after + 1, _PAGE):
        yield from (fact for _, fact in page)
        after = page[-1].position
    while archive:
        with archive.reading() as connection:
            if not (page := feed.facts_after(connection, since, _PAGE)):
                return
        yield from (msgspec.structs.replace(fact, at=0) for _, fact in page)
        since = page[-1].position


def note_late_facts(backup: Backup, store: Store) -> None:
    for line in backup.lines(LATE_FACTS):
        store.feed.note([msgspec.json.decode(line, type=Fact)], store.clock.now())
