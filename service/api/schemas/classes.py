from typing import get_args

from marshmallow import fields, validate

from service import ids
from service.api.schemas.answers import Answer, boolean, integer, many, nested, string, time, word
from service.api.schemas.coach import SkillProgress
from service.api.schemas.fields import (
    BoundedList,
    NameField,
    about,
    choice,
    player_id,
    shaped,
    switch,
    text,
    whole_number,
)
from service.api.schemas.requests import BAD_CURSOR, LEVEL, Request
from service.application.classes.codes import Role
from service.application.classes.pictures import MOST_PUPILS
from service.application.classes.teachers import MOST_TEACHERS
from service.game import SKILLS

_DECLARE = ("auto", "manual")


def _teacher_ids(description: str) -> BoundedList:
    return BoundedList(player_id(), MOST_TEACHERS, **about(description))


class NewClass(Request):
    name = NameField(**about("Shown to its teachers and on its tablets.", required=True))
    group = text(1, 200, **about("Portals only, and they must. Its players are the pupils."))
    teacher_ids = _teacher_ids("Portals only. Any of your players.")


class ClassSettingsChange(Request):
    level = whole_number(LEVEL, **about("See `/v1/levels`."))
    coach = switch("Allows hints.")
    declare = choice(_DECLARE, **about("With manual, pupils must call Rami."))
    practice = choice([*SKILLS, "any", "none"], **about("none for ordinary games."))


class ClassChange(Request):
    name = NameField(**about("The new name."))
    settings = fields.Nested(ClassSettingsChange, **about("What is left out stays as it is."))
    teacher_ids = _teacher_ids("All of them. A guest can only take teachers off.")


class NewPupils(Request):
    names = BoundedList(
        NameField(),
        MOST_PUPILS,
        validate=validate.Length(min=1, error="Send at least one name."),
        **about("One for each pupil. Two may share a name.", required=True),
    )


class NewClassCode(Request):
    role = choice(get_args(Role), **about("What the code makes its user.", required=True))


class ClassJoinRequest(Request):
    code = fields.String(**about("Case, spaces and punctuation do not matter.", required=True))


class ClassesQuery(Request):
    limit = whole_number(
        range(1, 51), strict=False, load_default=20, metadata={"description": "The most on a page."}
    )
    cursor = shaped(ids.ID_PATTERN, BAD_CURSOR, metadata={"description": BAD_CURSOR})


class Pupil(Answer):
    id = string("The player's id.")
    name = string("Escape it wherever you show it.")
    picture = string("An emoji that no classmate has, for a child who cannot read.")
    online = boolean("As for a Player.")


class ClassSettings(Answer):
    level = integer("1 at first.")
    coach = boolean("True at first.")
    declare = word("", *_DECLARE)
    practice = word("Null for ordinary games.", *SKILLS, "any", null=True)


class Class(Answer):
    id = string("The class's id.")
    name = string("Escape it wherever you show it.")
    group = string("Its pupils' `group`, for filters and results.")
    teacher_ids = many(fields.String(), "Its teachers.")
    pupils = many(Pupil, f"Up to {MOST_PUPILS}, in the order in which they came.")
    settings = nested(ClassSettings, "What a tablet sends when it makes a pupil's table.")
    devices = integer("How many times a device was paired since they were last cut off.")


class ClassList(Answer):
    items = many(Class, "In the order of their ids.")
    next_cursor = string("Send it as `cursor` for the next page.", null=True)


class ClassCode(Answer):
    code = string("Shown only once. A device's has 8 characters, and a teacher's 24.")
    expires_at = time("In 15 minutes for devices, and in 7 days for a teacher.")


class ClassJoined(Answer):
    class_id = string("The class's id.")
    role = word("", *get_args(Role))
    token = string("For a device. It does not expire, and is shown only once.", null=True)


class PupilProgress(Answer):
    player_id = string("The pupil's id.")
    name = string("Escape it wherever you show it.")
    picture = string("As in the Class.")
    games = integer("Those in which they made a move.")
    skills = many(SkillProgress, "As in their Progress.")
    weak_skills = many(word("", *SKILLS), "As in their Progress.")


class ClassProgress(Answer):
    items = many(PupilProgress, "In the order of the Class's `pupils`.")
    next_cursor = string("Always null: a class comes whole.", null=True)
