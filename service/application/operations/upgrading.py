"""Bringing in what an older release stored. Workers do it, in steps that are safe to repeat."""

from collections.abc import Iterator
from contextlib import suppress

from more_itertools import chunked
from msgspec.structs import replace
from redis.exceptions import OutOfMemoryError

from service.application.ageing.retention import portal_ids
from service.application.operations.replay import logs_in_redis, replay
from service.application.services import Services
from service.archive import schema_1
from service.audit.ledger import LedgerEntry
from service.projections import feed
from service.store.logs.feed import Fact, Noted
from service.store.operations.format_2 import Format2


def upgrade(rami: Services) -> Iterator[None]:
    """A step that a full Redis cuts short is left for the next pass. The others make room."""
    steps = rami.store.upgrade
    for step in steps.steps_left():
        kind, _, prefix = step.partition(" ")
        if kind == "clean" and steps.steps_left() != [step]:
            return
        with suppress(OutOfMemoryError):
            yield from _STEPS[kind](rami, prefix)
            steps.finish(step)


def _carry_facts_over(rami: Services, _: str) -> Iterator[None]:
    """Ledgers and results had an order each. A fact has the ledger's place and date, so that every
    hash comes out the same, and carries its cursor with it."""
    old, archive = Format2(rami.store.redis), rami.archive
    for portal_id in portal_ids(rami):
        for page in chunked(_old_facts(rami, old, portal_id), 200):
            game_ids = [fact.subject for fact in page]
            cursors = old.cursors(portal_id, game_ids)
            cursors |= schema_1.cursors(archive.database, game_ids) if archive else {}
            facts = [replace(fact, old_cursor=cursors.get(fact.subject)) for fact in page]
            if archive:  # Not through Redis, which may have no room for every game ever played.
                with archive.database.writing("feed") as connection:
                    feed.append(connection, [Noted(0, fact) for fact in facts])
            else:
                rami.store.feed.note_old(facts)
            yield


def _old_facts(rami: Services, old: Format2, portal_id: str) -> Iterator[Fact]:
    """Some come twice, and the feed keeps the first. So the archive's ledger wins over Redis's."""
    database, now = rami.archive.database if rami.archive else None, rami.store.clock.now()

    def fact_of(entry: LedgerEntry) -> Fact:
        ended = Fact("ended", portal_id, entry.game_id, entry.game_hash, at=entry.recorded_at)
        return replace(ended, kind="deleted", cause=entry.cause) if entry.cause else ended

    yield from map(fact_of, schema_1.ledger_entries(database, portal_id) if database else ())
    entered = set()
    for entry in old.ledger(portal_id):
        entered.add(entry.game_id)
        yield fact_of(entry)
    # Guests have no ledger, and format 1 had none at all.
    for id, hash in schema_1.archived_games(database, portal_id) if database else ():
        yield Fact("ended", portal_id, id, hash, at=now)
    for id in old.results(portal_id):
        if id not in entered and (table := rami.tables.find(id)) and table.game.result:
            yield Fact("ended", portal_id, id, table.hash, at=now)


def _replay_logs(rami: Services, prefix: str) -> Iterator[None]:
    refusal = None
    for log in logs_in_redis(rami, prefix):
        try:
            replay(rami, log)
        except OutOfMemoryError as error:  # Ended games need no room, and must reach the archiver.
            refusal = error
        yield
    if refusal:
        raise refusal


def _file_players(rami: Services, prefix: str) -> Iterator[None]:
    for player_id in rami.store.players.ids(prefix):
        if (player := rami.store.players.file(player_id)) and player.group:
            rami.store.directory.group_id(player.portal_id, player.group)  # It stores the name.
        yield


def _remove_old_read_models(rami: Services, _: str) -> Iterator[None]:
    if archive := rami.archive:
        schema_1.remove(archive.database)
    yield from Format2(rami.store.redis).remove()


_STEPS = {
    "facts": _carry_facts_over,
    "logs": _replay_logs,
    "players": _file_players,
    "clean": _remove_old_read_models,
}
