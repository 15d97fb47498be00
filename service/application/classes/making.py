"""Making a class, changing it, and listing those of a caller."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from service import ids
from service.application.access import Caller
from service.application.actions.recording import record
from service.application.classes import access, roster, teachers
from service.application.classes.receipts import is_a_retry, receipts_with
from service.application.errors import Forbidden
from service.application.services import Services
from service.eventsourcing.event_store import IdempotencyKey
from service.game import InvalidSetup
from service.store.people.classes import SchoolClass
from service.store.people.portals import PUBLIC_PORTAL


def create_class(
    rami: Services,
    caller: Caller,
    address: str,
    key: IdempotencyKey | None,
    *,
    name: str,
    group: str | None = None,
    teacher_ids: Sequence[str] | None = None,
) -> SchoolClass:
    store = rami.store
    if caller.is_portal:
        if group is None:
            raise InvalidSetup("group", "Say which of your groups this class is.")
        teacher_ids = teacher_ids or ()
    else:
        _refuse_all_but_a_guests_own(caller, group=group, teacher_ids=teacher_ids)
        # The name of a guest's group follows from the key, so that a retry finds the first class.
        group = ids.digest(key.scope)[: ids.ID_LENGTH] if key else ids.new_id()
        teacher_ids = [caller.id]
    group_id = store.directory.find_group_id(caller.portal_id, group)
    if group_id is None or store.classes.load(group_id) is None:
        _require_teachers(rami, caller, teacher_ids, None)
        if caller.is_portal and group_id:
            members = roster.members_of(rami, group_id)
            roster.require_room(0, sum(member.id not in teacher_ids for member in members))
        elif not caller.is_portal:
            rami.limits.new_pupils.spend(address)
        group_id = store.directory.group_id(caller.portal_id, group)
        new = SchoolClass(group_id, caller.portal_id, name, group, (), store.clock.now())
        new = replace(teachers.with_teachers(new, teacher_ids), receipts=receipts_with(new, key))
        for player_id in new.teacher_ids:
            record(rami, caller, "staff_changed", player_id=player_id)
        with teachers.changing_teachers(rami, new.id, new.teacher_ids):
            if store.classes.create(new):
                return new
    if (earlier := store.classes.get(group_id, fresh=True)) is None:
        raise InvalidSetup("group", "This group's class is still being deleted. Try again shortly.")
    if not is_a_retry(earlier, key):
        raise InvalidSetup("group", f"This group has a class already: {earlier.id}.")
    return access.get_class(rami, caller, earlier.id)


def change_class(
    rami: Services,
    caller: Caller,
    class_id: str,
    *,
    name: str | None = None,
    settings: Mapping[str, Any] | None = None,
    teacher_ids: Sequence[str] | None = None,
) -> SchoolClass:
    """What is not given stays as it is."""
    known = access.class_to_change(rami, caller, class_id)
    named = [id for id in teacher_ids or () if id not in known.teacher_ids]
    dropped = [id for id in known.teacher_ids if teacher_ids is not None and id not in teacher_ids]
    if caller.is_portal:
        _require_teachers(rami, caller, named, class_id)
    elif teacher_ids is not None:
        if not known.is_a_guests:
            raise Forbidden("Only the portal can change this class's `teacher_ids`.")
        if named:
            raise InvalidSetup("teacher_ids", "To add a colleague, give them a teacher's code.")

    def changed(current: SchoolClass) -> SchoolClass:
        staying = [id for id in current.teacher_ids if id not in dropped]
        if current.is_a_guests and not staying:
            raise InvalidSetup("teacher_ids", "Keep one teacher, or delete the class.")
        tables = replace(current.settings, **settings or {})
        current = teachers.with_teachers(current, [*staying, *named])
        return replace(current, name=name or current.name, settings=tables)

    for player_id in [*named, *dropped]:
        record(rami, caller, "staff_changed", player_id=player_id)
    with teachers.changing_teachers(rami, class_id, [*named, *dropped]):
        return access.change(rami, caller, class_id, changed)


def list_classes(
    rami: Services, caller: Caller, *, cursor: str | None = None, limit: int
) -> tuple[list[SchoolClass], str | None]:
    caller, classes = rami.authenticator.afresh(caller), rami.store.classes
    if caller.is_portal or caller.staff:
        found = classes.of_portal(caller.portal_id, cursor, limit + 1)
    else:
        found = sorted(id for id in caller.class_ids if id > (cursor or ""))
    page = filter(None, (classes.get(class_id, fresh=True) for class_id in found[:limit]))
    return [*page], found[limit - 1] if len(found) > limit else None


def _refuse_all_but_a_guests_own(caller: Caller, **portals_fields: object) -> None:
    if caller.portal_id != PUBLIC_PORTAL:
        raise Forbidden("Only a guest or a portal can make a class. Ask your portal.")
    for field, value in portals_fields.items():
        if value is not None:
            raise InvalidSetup(field, "This needs a portal key.")


def _require_teachers(
    rami: Services, caller: Caller, player_ids: Sequence[str], class_id: str | None
) -> None:
    found = rami.store.players.get_many(player_ids)
    players = {p.id: p for p in found if p.may_sit and p.portal_id == caller.portal_id}
    if gone := [id for id in player_ids if id not in players]:
        raise InvalidSetup("teacher_ids", f"Unknown or banned: {', '.join(gone)}.")
    for player in players.values():
        if caller.is_portal:
            teachers.require_room_to_teach(player, class_id)
        else:
            teachers.require_fit_to_teach(rami, player)
