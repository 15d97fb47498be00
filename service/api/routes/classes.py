from flask import Response

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.class_rendering import class_document
from service.api.class_spreadsheet import spreadsheet_of
from service.api.rendering import signed_in_document
from service.api.responses import no_content
from service.api.schemas import classes as schemas
from service.api.schemas.answers import PlayerWithToken
from service.api.schemas.coach import ProgressQuery
from service.application.classes import access, codes, deletion, devices, making, progress, pupils
from service.times import to_timestamp

routes = Blueprint("classes", __name__, description="A teacher's pupils, and their tablets.")

_CSV = ("text/csv", "text/csv; charset=utf-8")


@routes.operation(
    "POST /v1/classes",
    body=schemas.NewClass,
    answer=schemas.Class,
    status=201,
    idempotent=True,
    errors=[409],
)
def create_class(call: Call) -> Response:
    """Make a class

    A guest becomes its teacher, and then adds pupils. A portal makes one of its groups a class.
    """
    made = making.create_class(call.rami, call.caller, call.address, call.key, **call.body)
    return call.answer(class_document(call.rami, made), 201)


@routes.operation("GET /v1/classes", query=schemas.ClassesQuery, answer=schemas.ClassList)
def list_classes(call: Call) -> Response:
    """List the classes that you teach

    A portal and its staff get all of the portal's.
    """
    found, cursor = making.list_classes(call.rami, call.caller, **call.query)
    items = [class_document(call.rami, each) for each in found]
    return call.answer({"items": items, "next_cursor": cursor})


@routes.operation(
    "POST /v1/classes/join",
    body=schemas.ClassJoinRequest,
    answer=schemas.ClassJoined,
    auth="optional",
    errors=[404],
)
def join_class(call: Call) -> Response:
    """Pair a device, or become a teacher, with a code

    A device needs no `Authorization`. A teacher's code needs a player's token, and works once.
    """
    code, token = call.body["code"], None
    if (role := codes.role_of(code)) == "device":
        class_id, token = codes.pair_device(call.rami, call.address, code)
    else:
        class_id = codes.join_as_teacher(call.rami, call.authenticate(), code)
    return call.answer({"class_id": class_id, "role": role, "token": token})


@routes.operation("GET /v1/classes/<id:class_id>", answer=schemas.Class, auth="device")
def get_class(call: Call, class_id: str) -> Response:
    """Get a class, as its teacher, device, portal or staff"""
    found = access.get_class(call.rami, call.device or call.caller, class_id)
    return call.answer(class_document(call.rami, found))


@routes.operation("PATCH /v1/classes/<id:class_id>", body=schemas.ClassChange, answer=schemas.Class)
def change_class(call: Call, class_id: str) -> Response:
    """Change a class's name, settings or teachers"""
    changes = call.body
    if changes.get("settings", {}).get("practice") == "none":
        changes = changes | {"settings": changes["settings"] | {"practice": None}}
    changed = making.change_class(call.rami, call.caller, class_id, **changes)
    return call.answer(class_document(call.rami, changed))


@routes.operation("DELETE /v1/classes/<id:class_id>", status=204)
def delete_class(call: Call, class_id: str) -> Response:
    """Delete a class, for good

    By a guest who teaches it, or by its portal. Its pupils are erased at once. Its games and
    tournaments are stopped and deleted, the last of them shortly after the answer.
    """
    deletion.delete_class(call.rami, call.caller, class_id)
    return no_content()


@routes.operation(
    "POST /v1/classes/<id:class_id>/pupils",
    body=schemas.NewPupils,
    answer=schemas.Class,
    status=201,
    idempotent=True,
)
def add_pupils(call: Call, class_id: str) -> Response:
    """Add pupils to a guest's class

    All of them, or none if the class would be too full. They come last in `pupils`.
    """
    names = call.body["names"]
    grown = pupils.add_pupils(call.rami, call.caller, call.address, class_id, names, call.key)
    return call.answer(class_document(call.rami, grown), 201)


@routes.operation(
    "POST /v1/classes/<id:class_id>/pupils/<player_id>/tokens",
    answer=PlayerWithToken,
    status=201,
    auth="device",
)
def create_pupil_token(call: Call, class_id: str, player_id: str) -> Response:
    """Get a pupil's token, as one of the class's devices

    It lasts 12 hours, or until the devices are cut off or the pupil leaves the class.
    """
    signed_in = devices.sign_in_pupil(call.rami, call.device or call.caller, class_id, player_id)
    return call.answer(signed_in_document(call.rami, signed_in), 201)


@routes.operation(
    "POST /v1/classes/<id:class_id>/codes",
    body=schemas.NewClassCode,
    answer=schemas.ClassCode,
    status=201,
)
def create_class_code(call: Call, class_id: str) -> Response:
    """Get a code for tablets, or for a colleague

    One code pairs any number of devices. A teacher's works once.
    """
    code, expires_at = codes.issue_code(call.rami, call.caller, class_id, call.body["role"])
    return call.answer({"code": code, "expires_at": to_timestamp(expires_at)}, 201)


@routes.operation("DELETE /v1/classes/<id:class_id>/devices", status=204)
def cut_off_devices(call: Call, class_id: str) -> Response:
    """Cut off all of a class's devices

    Their codes end too, and so do the pupils' tokens that they got.
    """
    devices.cut_off_devices(call.rami, call.caller, class_id)
    return no_content()


@routes.operation(
    "GET /v1/classes/<id:class_id>/progress",
    query=ProgressQuery,
    answer=schemas.ClassProgress,
    doc={"responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}},
)
def get_class_progress(call: Call, class_id: str) -> Response:
    """Get each pupil's progress in each skill

    With `Accept: text/csv` it is for a spreadsheet: in French with semicolons, or in English with
    commas if `Accept-Language` prefers it.
    """
    rows = progress.get_class_progress(call.rami, call.caller, class_id, **call.query)
    if call.request.accept_mimetypes.best_match(["application/json", *_CSV]) not in _CSV:
        return call.answer({"items": rows, "next_cursor": None})
    sheet = spreadsheet_of(rows, call.languages)
    return Response(sheet, headers={"Cache-Control": "no-store"}, mimetype="text/csv")
