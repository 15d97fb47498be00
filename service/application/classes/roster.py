"""Who is in a class. Each player's own record has the last word, and the pictures follow it."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from service.application.classes.pictures import MOST_PUPILS, with_pictures
from service.application.services import Services
from service.eventsourcing.errors import Refusal, Unavailable
from service.store import STORE_ERRORS
from service.store.people.classes import SchoolClass
from service.store.people.players import Player

#: A portal's group may also hold its teachers and staff, who are no pupils.
_MOST_MEMBERS = 4 * MOST_PUPILS


class ClassFull(Refusal):
    code = "class_full"


def group_of(rami: Services, group_id: str, also: Collection[str] = ()) -> list[Player]:
    """With adults, and those who are being erased. Those among `also` come first."""
    listed = dict.fromkeys([*also, *rami.store.directory.after(group_id, None, _MOST_MEMBERS)])
    return [player for player in rami.store.players.get_many(listed) if player.group_id == group_id]


def members_of(rami: Services, group_id: str, also: Collection[str] = ()) -> list[Player]:
    """A group's pupils."""
    return [p for p in group_of(rami, group_id, also) if not (p.is_adult or p.leaving)]


def pupils_of(rami: Services, known: SchoolClass) -> list[tuple[Player, str]]:
    """With their pictures. A portal moves its players in and out, so this is where they get one."""
    members = members_of(rami, known.id, known.pictures)
    present = [member.id for member in members]
    gone = known.pictures.keys() - present

    def updated(current: SchoolClass) -> SchoolClass:
        kept = {id: picture for id, picture in current.pictures.items() if id not in gone}
        return replace(current, pictures=with_pictures(kept, present))

    if (latest := updated(known)) != known:
        with suppress(*STORE_ERRORS):  # A Redis that takes no writes must still answer reads.
            latest = rami.store.classes.change(known.id, updated) or latest
    return [(p, latest.pictures[p.id]) for p in members if p.id in latest.pictures]


def require_room(pupils: int, more: int) -> None:
    if pupils + more > MOST_PUPILS:
        raise ClassFull(
            f"A class has at most {MOST_PUPILS} pupils, and this one would have {pupils + more}."
        )


def require_room_in_group(
    rami: Services, portal_id: str, group: str | None, player: Player | None
) -> None:
    """Before a portal moves a player, or makes one, in a group that may be a class."""
    if not group or (player and (player.group == group or player.is_adult)):
        return
    group_id = rami.store.directory.find_group_id(portal_id, group)
    if group_id and (known := rami.store.classes.load(group_id)):
        if known.deleting:  # A worker is about to free its name.
            raise Unavailable("This group's class is being deleted. Try again shortly.", 10)
        require_room(len(members_of(rami, known.id)), 1)
