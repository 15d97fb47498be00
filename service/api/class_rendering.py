"""Classes as their teachers and tablets see them."""

from service.api.rendering import Document
from service.application.classes import roster
from service.application.services import Services
from service.store.people.classes import SchoolClass


def class_document(rami: Services, shown: SchoolClass) -> Document:
    pupils = roster.pupils_of(rami, shown)
    online = rami.store.presence.online([pupil.id for pupil, _ in pupils])
    return {
        "id": shown.id,
        "name": shown.name,
        "group": shown.group,
        "teacher_ids": shown.teacher_ids,
        "pupils": [
            {"id": pupil.id, "name": pupil.name, "picture": picture, "online": pupil.id in online}
            for pupil, picture in pupils
        ],
        "settings": shown.settings,
        "devices": len(shown.devices),
    }
