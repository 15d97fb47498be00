"""A class's teachers. The class says who they are; a player's record only says where to look."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from service.application.errors import Forbidden
from service.application.services import Services
from service.store.people.classes import SchoolClass
from service.store.people.players import Player

MOST_TEACHERS = 20
#: Every request of a teacher's looks their classes up.
MOST_CLASSES = 50


def require_fit_to_teach(rami: Services, player: Player, class_id: str | None = None) -> None:
    """For those who ask for themselves. A portal may name any of its players."""
    if not player.is_adult and rami.store.classes.get(player.group_id, fresh=True):
        raise Forbidden("A pupil cannot be a teacher. Use the teacher's own sign-in.")
    require_room_to_teach(player, class_id)


def require_room_to_teach(player: Player, class_id: str | None) -> None:
    if len(player.class_ids - {class_id}) >= MOST_CLASSES:
        raise Forbidden(f"A teacher has at most {MOST_CLASSES} classes. Delete an old one first.")


@contextmanager
def changing_teachers(rami: Services, class_id: str, player_ids: Sequence[str]) -> Iterator[None]:
    """Around a write that may make these players teachers of the class, or cease to be."""
    for player_id in player_ids:
        rami.store.players.note_class(player_id, class_id)
    try:
        yield
    finally:
        # An erasure that began meanwhile may have looked at the class before this write.
        for player_id in rami.store.players.erased(player_ids):
            leave_classes(rami, player_id, [class_id])
        now = rami.store.classes.get(class_id, fresh=True)
        for player_id in player_ids:
            if not now or player_id not in now.teacher_ids:
                rami.store.players.forget_class(player_id, class_id)


def with_teachers(current: SchoolClass, teacher_ids: Sequence[str]) -> SchoolClass:
    """Whoever is taken off may have kept a teacher's code, so those codes end."""
    if len(unique := tuple(dict.fromkeys(teacher_ids))) > MOST_TEACHERS:
        raise Forbidden(f"A class has at most {MOST_TEACHERS} teachers.")
    codes = current.teacher_codes if set(current.teacher_ids) <= set(unique) else {}
    return replace(current, teacher_ids=unique, teacher_codes=codes)


def leave_classes(rami: Services, player_id: str, class_ids: Iterable[str]) -> None:
    """For a teacher who is being erased. A guest's class goes with its last teacher."""

    def without_them(current: SchoolClass) -> SchoolClass:
        others = [id for id in current.teacher_ids if id != player_id]
        if current.is_a_guests and not others:
            rami.store.classes.note_deleting(current.id, rami.store.clock.now())
            return replace(current, deleting=True)
        return with_teachers(current, others)

    for class_id in class_ids:
        rami.store.classes.change(class_id, without_them)
