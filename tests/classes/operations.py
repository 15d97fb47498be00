"""The classes' operations, for the tests of the spec."""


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
