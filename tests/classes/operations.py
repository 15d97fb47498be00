"""The classes' operations, for the tests of the spec."""

import re

from tests.spec.document import SCHEMAS


def call_every_class_operation(call, rami):
    teacher, colleague = rami.guest(), rami.guest()
    here = {"class_id": call(teacher, "createClass", {"name": "CP"}, status=201)["id"]}
    [pupil] = call(teacher, "addPupils", {"names": ["Léa"]}, status=201, **here)["pupils"]
    call(teacher, "changeClass", {"settings": {"practice": "any"}}, **here)
    for role, joiner in (("teacher", colleague), ("device", rami.client)):
        code = call(teacher, "createClassCode", {"role": role}, status=201, **here)["code"]
        token = call(joiner, "joinClass", {"code": code})["token"]
    tablet = rami.client.with_token(token)
    call(tablet, "getClass", **here)
    call(tablet, "createPupilToken", status=201, player_id=pupil["id"], **here)
    assert call(colleague, "listClasses")["items"]
    assert call(teacher, "getClassProgress", **here)["items"]
    call(teacher, "cutOffDevices", status=204, **here)
    call(teacher, "deleteClass", status=204, **here)


def aim_at_a_class(case, teacher):
    """Change a request that Schemathesis made up, so that it can succeed."""
    path = case.path_parameters or {}
    names_a_class = re.fullmatch("[0-9a-f]{20}", str(path.get("class_id")))
    has_the_examples_code = case.body == SCHEMAS["ClassJoinRequest"]["examples"][0]
    if not (names_a_class or has_the_examples_code):
        return
    found = teacher.get("/v1/classes?limit=1").ok["items"]
    own = found[0] if found else teacher.post("/v1/classes", {"name": "CP"}).ok
    if has_the_examples_code:
        code = teacher.post(f"/v1/classes/{own['id']}/codes", {"role": "device"}).ok["code"]
        case.body = {"code": code}
    else:
        path["class_id"] = own["id"]
