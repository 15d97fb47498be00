"""A tournament through the API, with the test standing in for the worker."""

from service.application.wiring import wire
from tests.clients import play_to_the_end
from workers.runner import tournaments_runner


class Classroom:
    def __init__(self, rami, size=4, organiser=None, **fields):
        """The children are guests who join by code, or the players of a portal that names them."""
        self.rami, self.organiser = rami, organiser or rami.guest("Teacher")
        self.runner = tournaments_runner(wire(rami.settings, rami.store, "worker"))
        if organiser:
            self.children = [
                organiser.player(f"Child {n}", external_id=f"pupil-{n}", group="CE1")
                for n in range(size)
            ]
            fields["player_ids"] = [child.id for child in self.children]
        made = self.organiser.post("/v1/tournaments", {"level": 1, **fields}).ok
        self.id, self.code = made["id"], made["invite_code"]
        self.path = f"/v1/tournaments/{self.id}"
        if not organiser:
            self.children = []
            for number in range(size):
                self.admit(f"Child {number}")

    @property
    def tournament(self):
        return self.organiser.get(self.path).ok

    @property
    def points(self):
        return {row["player_id"]: row["points"] for row in self.tournament["standings"]}

    def join(self, child, **options):
        return child.post("/v1/tournaments/join", {"code": self.code}, **options)

    def admit(self, name):
        self.children.append(child := self.rami.guest(name))
        assert self.join(child).ok
        return child

    def do(self, action, by=None, key=None, **body):
        return (by or self.organiser).post(f"{self.path}/{action}", body, key=key)

    def start(self):
        assert self.do("start").ok
        return self

    def tables(self):
        """This round's games, each with its children by seat."""
        tournament, by_id = self.tournament, {child.id: child for child in self.children}
        return [
            ({"id": pairing["game_id"]}, *(by_id[id] for id in pairing["player_ids"]))
            for pairing in tournament["pairings"]
            if pairing["round"] == tournament["round"]
        ]

    def work(self, after=0):
        self.rami.work(after)
        while self.runner.do_due_work():
            pass

    def finish_round(self):
        """At each table, the last seat resigns."""
        for game, *children in self.tables():
            if self.organiser.game(game)["status"] != "ended":
                get_ready(game, *children)
                assert children[-1].move(game, "resign").ok
        self.work()


def get_ready(game, *children):
    for child in children:
        assert child.move(game, "ready").ok


def play_out(game, *children):
    get_ready(game, *children)
    return play_to_the_end(game, *children)
