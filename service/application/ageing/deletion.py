"""Deleting ended games and tournaments, from Redis and from the archive."""

from collections.abc import Iterator, Sequence

from service.application.access import Caller
from service.application.actions.recording import record
from service.application.ageing import departure
from service.application.errors import GameNotOver
from service.application.games.queries import get_game
from service.application.services import Services
from service.application.tournaments.access import require_organiser
from service.archive.repository import AnyRepository
from service.audit.ledger import Cause
from service.eventsourcing.errors import Refusal
from service.game.table import Table
from service.store.logs.feed import Fact
from service.store.logs.kinds import AnyLog, portal_of


class GameNotSettled(Refusal):
    code = "game_not_settled"


def delete_game(rami: Services, caller: Caller, game_id: str) -> None:
    table = get_game(rami, caller, game_id)
    caller.require_portal()
    _require_deletable(rami, rami.tables, table)
    record(rami, caller, "deleted", game_id=table.id)
    delete(rami, rami.tables, [table], "portal")


def delete_tournament(rami: Services, caller: Caller, tournament_id: str) -> None:
    """Its games stay, since they are their players' too."""
    aggregate = rami.tournaments.load(tournament_id)
    require_organiser(caller, aggregate.tournament)
    _require_deletable(rami, rami.tournaments, aggregate)
    record(rami, caller, "deleted", tournament_id=aggregate.id)
    delete(rami, rami.tournaments, [aggregate], "portal")


def delete(rami: Services, repository: AnyRepository, logs: Sequence[AnyLog], cause: Cause) -> None:
    """They must have ended, and have no loose ends."""
    if not logs:
        return
    kind, in_redis = repository.logs.kind, repository.logs.in_redis
    archived, ids = repository.logs.archived, [log.id for log in logs]
    rami.read_side.before_deleting()
    in_redis.tombstones.begin_deleting(ids, cause)
    facts = (Fact("deleted", portal_of(a), a.id, a.hash, cause, log_kind=kind) for a in logs)
    rami.store.feed.note(facts, rami.store.clock.now())
    departure.place_tombstones(rami, repository, logs, "deleted")
    for portal_id, own_ids in departure.ids_by_portal(logs).items():
        in_redis.loose_ends.forget_failures(portal_id, own_ids)
    for log in logs:
        _release_codes_and_names(rami, log)
    if archived:
        archived.delete(ids)
    departure.remove(repository, logs)
    rami.store.scrubbing.request()
    in_redis.tombstones.finish_deleting(ids)


def delete_once_settled(
    rami: Services, repository: AnyRepository, logs: Sequence[AnyLog], cause: Cause
) -> None:
    """They must have ended. Those that have loose ends are left to the workers."""
    if held := repository.logs.in_redis.loose_ends.of(logs):
        repository.logs.in_redis.tombstones.begin_deleting(held, cause)
    delete(rami, repository, [log for log in logs if log.id not in held], cause)


def finish_deletions(rami: Services) -> Iterator[None]:
    """Those that a crash or an outage cut short, or that waited for a loose end."""
    for repository in rami.repositories:
        tombstones = repository.logs.in_redis.tombstones
        for id, cause in tombstones.deletions_under_way().items():
            if log := repository.find(id):
                delete_once_settled(rami, repository, [log], cause)
            if not repository.logs.exists(id):
                if archived := repository.logs.archived:
                    archived.delete([id])  # The earlier try may have reached no standby.
                tombstones.finish_deleting([id])
            yield


def _require_deletable(rami: Services, repository: AnyRepository, log: AnyLog) -> None:
    kind = repository.logs.kind
    if not log.state.result:
        raise GameNotOver(f"Only an ended {kind} can be deleted. Cancel it first.")
    if archive := rami.archive:
        archive.database.ping()  # So that a 503 mostly means that nothing has been done.
    if repository.logs.in_redis.loose_ends.of([log]):
        raise GameNotSettled(
            f"This {kind}'s result is still being filed, or its webhooks delivered."
            " Try again later."
        )


def _release_codes_and_names(rami: Services, log: AnyLog) -> None:
    store = rami.store
    codes = store.invite_codes if isinstance(log, Table) else store.tournament_codes
    if code := log.header.invite_code:
        codes.release(portal_of(log), code, log.id)
    if not isinstance(log, Table):
        store.players.forget_entrant_names(log.id, log.tournament.entries)
