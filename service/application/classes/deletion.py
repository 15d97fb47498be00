"""The end of a class. One write closes it, and each later step is safe to repeat."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from service.application.access import Caller
from service.application.actions.recording import record
from service.application.ageing.groups import catch_up_the_lists, delete_group
from service.application.classes import access, roster
from service.application.errors import Forbidden
from service.application.people import removal
from service.application.services import Services
from service.eventsourcing.errors import TryLater
from service.projections.read_side import CatchingUp
from service.times import SECOND, Millis

#: Of games. A worker's passes are bounded too, since a game may wait long for its webhooks.
_BATCHES_IN_A_REQUEST, _BATCHES_IN_A_PASS = 3, 20
#: A deletion that was noted this long ago, and has not closed its class, never will.
_ABANDONED_AFTER: Millis = 600 * SECOND


def delete_class(rami: Services, caller: Caller, class_id: str) -> None:
    known = access.class_to_change(rami, caller, class_id)
    if not (known.is_a_guests or caller.is_portal):
        raise Forbidden("Only the portal can delete this class.")
    record(rami, caller, "class_deleted")
    for pupil in roster.members_of(rami, class_id):
        record(rami, caller, "erased", player_id=pupil.id)
    rami.store.classes.note_deleting(class_id, rami.store.clock.now())
    rami.store.classes.change(class_id, lambda current: replace(current, deleting=True))
    finish(rami, class_id)


def finish(rami: Services, class_id: str) -> None:
    """Erase a closed class's pupils, and delete its first games. A worker deletes the others."""
    with suppress(TryLater):  # The database is away, and the worker will try again.
        for _ in _steps(rami, class_id, _BATCHES_IN_A_REQUEST):
            pass


def finish_deleting_classes(rami: Services) -> Iterator[None]:
    classes = rami.store.classes
    for class_id, since in classes.deletions_under_way().items():
        try:
            yield from _steps(rami, class_id, _BATCHES_IN_A_PASS)
        except CatchingUp:
            yield from catch_up_the_lists(rami)  # For the next pass.
        is_old = since + _ABANDONED_AFTER < rami.store.clock.now()
        if not classes.load(class_id) or (is_old and classes.get(class_id, fresh=True)):
            classes.forget_deleting(class_id)


def _steps(rami: Services, class_id: str, batches: int) -> Iterator[None]:
    """There are none for a class that is open."""
    store = rami.store
    if not (closed := store.classes.load(class_id)) or not closed.deleting:
        return
    # First, or next year's pupils could join the group by its name, and be erased with it.
    store.directory.close_group(closed.portal_id, closed.group, class_id)
    for member in roster.group_of(rami, class_id, closed.pictures):
        if member.is_adult:
            removal.move_to_group(rami, member, "")
        else:
            removal.erase(rami, member)
    for teacher_id in closed.teacher_ids:
        store.players.forget_class(teacher_id, class_id)
    for _ in range(batches):
        if delete_group(rami, class_id):
            store.classes.remove(closed)
            store.scrubbing.request()
            store.classes.forget_deleting(class_id)
            return
        yield
