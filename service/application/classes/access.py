"""Who may see a class, and who may change it."""

from collections.abc import Callable

from service.application.access import Caller, Device
from service.application.errors import Forbidden, NotFound
from service.application.services import Services
from service.game.table import Table
from service.store.people.classes import SchoolClass


class NoSuchClass(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no such class, or it is not yours to see.")


def get_class(rami: Services, caller: Caller | Device, class_id: str) -> SchoolClass:
    """For its portal, that portal's staff, its teachers and its devices."""
    found = rami.store.classes.get(class_id, fresh=True)
    if not found or not _may_see(caller, found):
        raise NoSuchClass
    return found


def class_to_change(rami: Services, caller: Caller, class_id: str) -> SchoolClass:
    """For its portal and its teachers."""
    found = get_class(rami, caller, class_id)
    _require_charge(caller, found)
    return found


def change(
    rami: Services, caller: Caller, class_id: str, changed: Callable[[SchoolClass], SchoolClass]
) -> SchoolClass:
    """The caller's right is checked on the very record that is replaced."""

    def checked(current: SchoolClass) -> SchoolClass:
        _require_charge(caller, current)
        return changed(current)

    if (new := rami.store.classes.change(class_id, checked)) is None:
        raise NoSuchClass
    return new


def require_a_pupils_old_seat(rami: Services, caller: Caller, table: Table, seat: int) -> None:
    """For `as_seat`. `table` may be an early version of a game that has ended since."""
    seated = table.game.seats[seat].player_id if seat < len(table.game.seats) else None
    if not caller.oversees_player_id(seated):
        raise Forbidden("Only a portal can give `as_seat`, or a teacher for a pupil's seat.")
    if not (table.game.result or rami.tables.load(table.id).game.result):
        raise Forbidden("A teacher sees no hand while a game is live. Ask again once it has ended.")


def _may_see(caller: Caller | Device, seen: SchoolClass) -> bool:
    if isinstance(caller, Device):
        return caller.class_id == seen.id
    sees_all = caller.is_portal or caller.staff
    return caller.portal_id == seen.portal_id and (sees_all or caller.id in seen.teacher_ids)


def _require_charge(caller: Caller, changed: SchoolClass) -> None:
    if not _may_see(caller, changed):
        raise NoSuchClass
    if caller.id not in (changed.portal_id, *changed.teacher_ids):
        raise Forbidden("Only the class's teachers and its portal can do this.")
