"""A class, with its teacher and a paired tablet."""

from tests.spec.document import DEAL


class School:
    def __init__(self, anyone, teacher, made, portal=None):
        self.anyone, self.teacher, self.portal = anyone, teacher, portal
        self.id, self.group, self.path = made["id"], made["group"], f"/v1/classes/{made['id']}"
        self.tablet = self.pair()

    @classmethod
    def of_a_guest(cls, rami, names=("Léa", "Tom"), teacher=None):
        teacher = teacher or rami.guest("Mme Petit")
        school = cls(rami.client, teacher, teacher.post("/v1/classes", {"name": "CP"}).ok)
        if names:
            school.add(*names).ok  # noqa: B018
        return school

    @classmethod
    def of_a_portal(cls, rami, names=("Léa", "Tom"), portal=None, group="cp-a"):
        portal = portal or rami.portal()
        teacher = portal.player("M. Grand")
        for name in names:
            portal.player(name, group=group, external_id=f"{group} {name}")
        body = {"name": "CP", "group": group, "teacher_ids": [teacher.id]}
        return cls(rami.client, teacher, portal.post("/v1/classes", body).ok, portal)

    def add(self, *names, key=None):
        return self.teacher.post(f"{self.path}/pupils", {"names": names}, key=key)

    def read(self):
        return self.teacher.get(self.path).ok

    def change(self, by=None, **changes):
        return (by or self.teacher).request("PATCH", self.path, changes)

    def code(self, role="device"):
        return self.teacher.post(f"{self.path}/codes", {"role": role}).ok["code"]

    def pair(self):
        return self.anyone.with_token(join(self.anyone, self.code()).ok["token"])

    def id_of(self, name):
        return next(pupil["id"] for pupil in self.read()["pupils"] if pupil["name"] == name)

    def sign_in(self, name, tablet=None):
        made = (tablet or self.tablet).post(f"{self.path}/pupils/{self.id_of(name)}/tokens").ok
        return self.anyone.with_token(made["token"], made["id"])


def join(client, code):
    return client.post("/v1/classes/join", {"code": code})


def won_game(pupil):
    """Against a bot, in one turn."""
    game = pupil.create(bots=["easy"], deals=[DEAL])
    assert pupil.move(game, "draw", pile="stock").ok
    return pupil.move(game, "discard", card="7").ok
