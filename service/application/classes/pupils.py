"""The pupils of a guest's class, whom their teacher makes and moves. A portal makes its own."""

from collections.abc import Sequence

from msgspec.structs import replace

from service.application.access import Caller
from service.application.classes import access, roster
from service.application.classes.pictures import with_pictures
from service.application.classes.receipts import is_a_retry, receipts_with
from service.application.errors import Forbidden
from service.application.people import removal
from service.application.services import Services
from service.eventsourcing.event_store import IdempotencyKey
from service.game import InvalidSetup
from service.store.people.classes import SchoolClass
from service.store.people.players import Player


def add_pupils(
    rami: Services,
    caller: Caller,
    address: str,
    class_id: str,
    names: Sequence[str],
    key: IdempotencyKey | None,
) -> SchoolClass:
    """All or none: the records are drafts, which expire, until one write puts them in the class."""
    known, players = access.class_to_change(rami, caller, class_id), rami.store.players
    if not known.is_a_guests:
        raise Forbidden("This class's pupils are its group's players, whom the portal makes.")
    if not is_a_retry(known, key):
        roster.require_room(len(roster.pupils_of(rami, known)), len(names))
        rami.limits.new_pupils.spend(address, len(names))
        drafts = [players.draft_pupil(name, known.group, known.id) for name in names]

        def with_drafts(current: SchoolClass) -> SchoolClass:
            if is_a_retry(current, key):
                return current
            roster.require_room(len(current.pictures), len(drafts))
            pictures = with_pictures(current.pictures, drafts)
            return replace(current, pictures=pictures, receipts=receipts_with(current, key))

        known = access.change(rami, caller, class_id, with_drafts)
    players.keep_drafts(known.id, known.pictures)
    return known


def move_pupil(rami: Services, caller: Caller, pupil: Player, class_id: str) -> None:
    """They keep their picture, unless a new classmate has it."""
    if not caller.teaches(class_id) or not (new := rami.store.classes.get(class_id, fresh=True)):
        raise InvalidSetup("class_id", "Send the `id` of one of your classes.")
    if pupil.group_id == class_id:
        return
    roster.require_room(len(roster.pupils_of(rami, new)), 1)
    old = rami.store.classes.get(pupil.group_id, fresh=True)
    picture = old.pictures.get(pupil.id) if old else None
    removal.move_to_group(rami, pupil, new.group)

    def with_the_pupil(current: SchoolClass) -> SchoolClass:
        if picture is None or picture in current.pictures.values():
            return current
        return replace(current, pictures={**current.pictures, pupil.id: picture})

    rami.store.classes.change(class_id, with_the_pupil)
