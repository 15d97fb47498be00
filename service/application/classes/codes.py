"""The codes by which a tablet or a colleague joins a class.

A reservation leads from a code to its class, and the class's own record says whether it is good.
"""

import secrets
from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from service import ids
from service.application.access import Caller
from service.application.actions.recording import record
from service.application.classes import access, teachers
from service.application.errors import NotFound
from service.application.lobby import invites
from service.application.services import Services
from service.store.people import credentials
from service.store.people.classes import SchoolClass
from service.times import DAY, SECOND, Millis

Role = Literal["device", "teacher"]

#: A device's code opens a list of children's names to anyone, so it is longer than an invite's.
DEVICE_CODE_LENGTH = 8
#: Over 100 bits, so guessing it needs no limit.
TEACHER_CODE_LENGTH = 24
_LIFETIMES: dict[Role, Millis] = {"device": 900 * SECOND, "teacher": 7 * DAY}
#: Past these, the newest replaces the oldest. Browsers forget, so tablets are paired many times.
_MOST_CODES = 10
_MOST_DEVICES = 300


class NoSuchCode(NotFound):
    def __init__(self) -> None:
        super().__init__(
            "No class has this code, or it has expired or been used. Ask the teacher for a new one."
        )


def issue_code(rami: Services, caller: Caller, class_id: str, role: Role) -> tuple[str, Millis]:
    access.class_to_change(rami, caller, class_id)
    now, lifetime = rami.store.clock.now(), _LIFETIMES[role]
    reserve = rami.store.reservations.reserve
    while reserve("class-code", code := _new_code(role), class_id, lifetime) != class_id:
        pass

    def added_to(codes: Mapping[str, Millis]) -> dict[str, Millis]:
        live = [(digest, at) for digest, at in codes.items() if at > now]
        return dict([*live, (ids.digest(code), now + lifetime)][-_MOST_CODES:])

    def with_the_code(current: SchoolClass) -> SchoolClass:
        if role == "device":
            return replace(current, device_codes=added_to(current.device_codes))
        return replace(current, teacher_codes=added_to(current.teacher_codes))

    access.change(rami, caller, class_id, with_the_code)
    return code, now + lifetime


def role_of(typed: str) -> Role:
    """A mistyped code is taken for the kind whose length is nearer."""
    is_long = len(invites.as_issued(typed)) > (DEVICE_CODE_LENGTH + TEACHER_CODE_LENGTH) // 2
    return "teacher" if is_long else "device"


def pair_device(rami: Services, address: str, typed: str) -> tuple[str, str]:
    """The class's id and the device's token. Only wrong codes count against an address."""
    rami.limits.class_code_misses.spend(address)
    digest, class_id = _look_up(rami, typed)
    token, device = credentials.issue("device", class_id)

    def with_the_device(current: SchoolClass) -> SchoolClass:
        is_open = rami.authenticator.open_portal(current.portal_id, fresh=True)
        if not is_open or current.device_codes.get(digest, 0) <= rami.store.clock.now():
            raise NoSuchCode
        return replace(current, devices=(*current.devices, device)[-_MOST_DEVICES:])

    if rami.store.classes.change(class_id, with_the_device) is None:
        raise NoSuchCode
    rami.limits.class_code_misses.refund(address)
    return class_id, token


def join_as_teacher(rami: Services, caller: Caller, typed: str) -> str:
    """The class's id. One of its teachers uses up no code, so a retry succeeds."""
    player = rami.store.players.get(caller.require_player(), fresh=True)
    digest, class_id = _look_up(rami, typed)
    known = rami.store.classes.get(class_id, fresh=True)
    if not player or not known or known.portal_id != player.portal_id:
        raise NoSuchCode
    if player.id in known.teacher_ids:
        return class_id
    if digest not in known.teacher_codes:
        raise NoSuchCode
    teachers.require_fit_to_teach(rami, player, class_id)

    def with_the_teacher(current: SchoolClass) -> SchoolClass:
        if player.id in current.teacher_ids:
            return current
        codes = dict(current.teacher_codes)
        if codes.pop(digest, 0) <= rami.store.clock.now():
            raise NoSuchCode
        current = replace(current, teacher_codes=codes)
        return teachers.with_teachers(current, [*current.teacher_ids, player.id])

    record(rami, caller, "staff_changed", player_id=player.id)
    with teachers.changing_teachers(rami, class_id, [player.id]):
        if rami.store.classes.change(class_id, with_the_teacher) is None:
            raise NoSuchCode
    return class_id


def _new_code(role: Role) -> str:
    if role == "device":
        return invites.new_code(DEVICE_CODE_LENGTH)
    return "".join(secrets.choice(invites.ALPHABET) for _ in range(TEACHER_CODE_LENGTH))


def _look_up(rami: Services, typed: str) -> tuple[str, str]:
    """The code's digest, and the class that it was made for."""
    code = invites.as_issued(typed)
    if (class_id := rami.store.reservations.find("class-code", code)) is None:
        raise NoSuchCode
    return ids.digest(code), class_id
