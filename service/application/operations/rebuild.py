"""`rami rebuild`: a replay that also verifies each log, and may first throw an index away."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from more_itertools import chunked

from service import tournament
from service.application.ageing.retention import portal_ids
from service.application.errors import NotFound
from service.application.lists import live
from service.application.lobby import invites
from service.application.operations.replay import Log, all_logs, replay
from service.application.services import Services
from service.application.tournaments import listing
from service.audit.verify import verify_log
from service.eventsourcing import chain
from service.eventsourcing.chain import Entry
from service.eventsourcing.errors import UnreadableLog
from service.game import Event
from service.game.table import Table
from service.tournament.aggregate import CHAIN_KEY, TournamentAggregate

BATCH = 200


class Outcome(NamedTuple):
    is_a_game: bool
    id: str
    #: A sentence, if the log does not verify. It names no card.
    fault: str | None


def _clear_endings(rami: Services) -> None:
    for portal_id in portal_ids(rami):
        for repository in rami.repositories:
            repository.logs.in_redis.endings.clear(portal_id)


#: Each takes out of an index in Redis what the logs do not bear out.
_SWEEPS: dict[str, Callable[[Services], None]] = {
    "lists": live.sweep,
    "invites": invites.sweep,
    "endings": _clear_endings,
    "tournaments": listing.sweep,
}


def resettable(rami: Services) -> list[str]:
    return sorted({*_SWEEPS, *rami.read_side.runners})


def reset(rami: Services, name: str) -> None:
    """The first half of a repair. `rebuild` is the second."""
    if sweep := _SWEEPS.get(name):
        sweep(rami)
    if runner := rami.read_side.runners.get(name):
        runner.start_again()


def rebuild(rami: Services) -> Iterator[Outcome]:
    for logs in chunked(all_logs(rami), BATCH):
        yield from rebuild_some(rami, logs)
        if rami.archive:  # Or Redis would have to hold a fact for every archived game.
            rami.read_side.copy_the_feed()


def rebuild_some(rami: Services, logs: Iterable[Log]) -> Iterator[Outcome]:
    """A log that is wrong but can still be folded is applied, so that it can be looked into."""
    for log in logs:
        is_a_game = log.kind == "game"
        try:
            whole = log.repository(rami).load_whole(log.id)
        except NotFound:
            continue
        except UnreadableLog as error:
            is_archived = error.owner is not None
            fault: str | None = f"Event {error.version} cannot be read."
            fault = "Its archived log is damaged." if is_archived else fault
        else:
            replay(rami, log, whole[0])
            fault = _fault_in_a_game(*whole) if is_a_game else _fault_in_a_tournament(*whole)
        sentence = fault and f"{log.kind.capitalize()} {log.id} does not verify. {fault}"
        yield Outcome(is_a_game, log.id, sentence)


def _fault_in_a_game(table: Table, entries: Sequence[Entry[Event]]) -> str | None:
    if finding := verify_log(table.id, table.header.seed, entries):
        return f"Event {finding.version}: {finding.summary}"
    if table.game.origin != table.header.origin:
        return "Event 1: The log is filed under another portal, group or creator than it records."
    return None


def _fault_in_a_tournament(
    aggregate: TournamentAggregate, entries: Sequence[Entry[tournament.Event]]
) -> str | None:
    previous = chain.origin(aggregate.id)
    for before, entry in enumerate(entries):
        if [entry] != chain.extend(
            CHAIN_KEY, previous, before, [entry.event], entry.at, tournament.data_of
        ):
            return f"Event {entry.version} does not match its hash."
        previous = entry.hash
    return None
