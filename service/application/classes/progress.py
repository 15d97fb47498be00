"""A class's progress: the coach's figures for each pupil."""

from typing import Any

from service.application.access import Caller
from service.application.classes import access, roster
from service.application.coach.progress import progress_of
from service.application.services import Services


def get_class_progress(
    rami: Services, caller: Caller, class_id: str, **filters: int
) -> list[dict[str, Any]]:
    pupils, rows = roster.pupils_of(rami, access.get_class(rami, caller, class_id)), []
    found = progress_of(rami, caller, [pupil.id for pupil, _ in pupils], **filters)
    for (pupil, picture), own in zip(pupils, found, strict=True):
        who = {"player_id": pupil.id, "name": pupil.name, "picture": picture}
        games = sum(week["games"] for week in own.pop("weeks"))
        rows.append({**who, "games": games, **own})
    return rows
