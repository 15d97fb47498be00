"""What becomes of logs and guests with age: workers archive them, and then may delete them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from redis.exceptions import OutOfMemoryError

from service.application.ageing import archiving, deletion
from service.application.people import removal
from service.application.services import Services
from service.archive.repository import AnyRepository
from service.store.people.players import SEEN_EVERY, Player
from service.store.people.portals import PUBLIC_PORTAL
from service.times import DAY, SECOND, Millis

#: Another worker takes a batch over after this long.
_LEASE: Millis = 10 * SECOND
#: A log that cannot leave Redis is looked at again at least this often.
_LONGEST_WAIT: Millis = 600 * SECOND


def clear_out_redis(rami: Services) -> bool:
    """Archive or delete a batch of each portal's ended logs. False if none was due."""
    now, portals, found_work = rami.store.clock.now(), portal_ids(rami), False
    until_archived = rami.settings.archive_after_seconds * SECOND if rami.archive else None
    for repository in rami.repositories:
        for portal_id, oldest in repository.logs.in_redis.endings.oldest(portals).items():
            stays = [_retention_of(rami, portal_id), until_archived]
            stay = min((stay for stay in stays if stay is not None), default=None)
            if stay is not None and oldest <= now - stay:
                _clear_out(rami, repository, portal_id, stay)
                found_work = True
    return found_work


def clear_out_the_archive(rami: Services) -> Iterator[None]:
    """Delete the archived logs that are past their retention, a batch at each step."""
    for portal_id, repository in product(portal_ids(rami), rami.repositories):
        if (retention := _retention_of(rami, portal_id)) and (archived := repository.logs.archived):
            for ids in archived.ended_by(portal_id, rami.store.clock.now() - retention):
                if _retention_of(rami, portal_id, fresh=True) != retention:
                    break
                logs = [log for log, _ in archiving.load_all(repository, ids)]
                held = repository.logs.in_redis.loose_ends.of(logs)
                free = [log for log in logs if log.id not in held]
                deletion.delete(rami, repository, free, "retention")
                yield


def erase_absent_guests(rami: Services) -> Iterator[None]:
    if (retention := _retention_of(rami, PUBLIC_PORTAL)) is None:
        return
    store = rami.store
    for count, player_id in enumerate(store.players.ids(), start=1):
        player, now = store.players.get(player_id, fresh=True), store.clock.now()
        if player and player.portal_id == PUBLIC_PORTAL:
            if not (seen_at := _last_seen(rami, player) or store.upgrade.upgraded_at()):
                store.players.note_seen(player, now)
            elif seen_at + SEEN_EVERY + retention <= now:
                with suppress(OutOfMemoryError):  # The next pass finds them again.
                    removal.erase(rami, player)
        if count % archiving.BATCH == 0:
            yield


def portal_ids(rami: Services) -> list[str]:
    return [PUBLIC_PORTAL, *rami.store.portals.ids()]


def _last_seen(rami: Services, guest: Player) -> Millis:
    """A class is seen whenever any of its members is, so no child is erased for being ill."""
    class_ids = [guest.group_id, *guest.class_ids]
    classes = (rami.store.classes.get(class_id, fresh=True) for class_id in class_ids)
    return max([guest.seen_at, *(own.seen_at for own in classes if own)])


def _clear_out(rami: Services, repository: AnyRepository, portal_id: str, stay: Millis) -> None:
    if archive := rami.archive:
        archive.database.ping()  # While it is down, nothing is claimed, and the backlog shows.
    in_redis, now = repository.logs.in_redis, rami.store.clock.now()
    claimed = in_redis.endings.claim(portal_id, now - stay, _LEASE, archiving.BATCH)
    ended = [whole for whole in archiving.load_all(repository, claimed) if whole[0].state.result]
    held = in_redis.loose_ends.of([log for log, _ in ended])
    free = [whole for whole in ended if whole[0].id not in held]
    retention = _retention_of(rami, portal_id, fresh=True)
    expired = {log.id: log for log, _ in free if retention and log.at <= now - retention}
    deletion.delete(rami, repository, [*expired.values()], "retention")
    archiving.move(rami, repository, [whole for whole in free if whole[0].id not in expired])
    _put_back(rami, repository, portal_id, stay, claimed, held)


def _put_back(
    rami: Services,
    repository: AnyRepository,
    portal_id: str,
    stay: Millis,
    claimed: list[str],
    held: dict[str, Millis],
) -> None:
    """A log that has not left is looked at again just after its loose end is next tried.

    A loose end that is overdue, such as a revoked portal's webhook, is looked at less and less.
    """
    in_redis, now = repository.logs.in_redis, rami.store.clock.now()
    traces = dict(zip(claimed, in_redis.tombstones.traces(claimed), strict=True))
    in_redis.endings.remove((portal_id, id) for id, trace in traces.items() if not trace.has_log)
    again_at = {
        id: now + SECOND + min(abs(held.get(id, 0) - now), _LONGEST_WAIT)
        for id, trace in traces.items()
        if trace.has_log
    }
    if again_at:
        with suppress(OutOfMemoryError):  # Their leases then bring them back.
            in_redis.endings.postpone(portal_id, {id: at - stay for id, at in again_at.items()})


def _retention_of(rami: Services, portal_id: str, *, fresh: bool = False) -> Millis | None:
    if portal_id == PUBLIC_PORTAL:
        days = rami.settings.guest_retention_days
    else:
        portal = rami.store.portals.get(portal_id, fresh=fresh)
        days = portal.retention_days if portal else None
    return days * DAY if days else None
