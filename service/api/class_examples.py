"""Examples of classes for the spec."""

from typing import Any

from service.application.classes.pictures import PICTURES
from service.store.people.classes import TableSettings

_CLASS_ID = "7a41c09e5b2d83f6e1c4"
_PUPIL = {"name": "Léa", "picture": PICTURES[0]}


def class_examples(pupil_id: str) -> dict[str, Any]:
    """By schema name."""
    shown = {
        "id": _CLASS_ID,
        "name": "CP B",
        "group": "cp-b",
        "teacher_ids": ["e20f6b7d19c8a4530d7b"],
        "pupils": [{"id": pupil_id, **_PUPIL, "online": True}],
        "settings": TableSettings(),
        "devices": 6,
    }
    skills = [{"skill": "across_ten", "chances": 24, "taken": 11, "trend": None}]
    row = {"player_id": pupil_id, **_PUPIL, "games": 20, "skills": skills}
    return {
        "NewClass": {"name": "CP B"},
        "ClassChange": {"settings": {"level": 2, "practice": "any"}},
        "NewPupils": {"names": ["Léa", "Tom"]},
        "NewClassCode": {"role": "device"},
        "ClassJoinRequest": {"code": "CH7M K4RW"},
        "Class": shown,
        "ClassList": {"items": [shown], "next_cursor": None},
        "ClassCode": {"code": "CH7MK4RW", "expires_at": "2026-01-01T12:15:00.000Z"},
        "ClassJoined": {"class_id": _CLASS_ID, "role": "device", "token": "rami_device_…"},
        "ClassProgress": {"items": [row | {"weak_skills": ["across_ten"]}], "next_cursor": None},
    }
