"""Every operation in the spec, tried on one portal's games and players by everyone else,
and on one group's by the portal's other groups.

The walk is made from the spec, so a new operation joins it by itself. One with a new kind of
identifier fails here until `Acme.targets` says how to aim it.
"""

import re
from itertools import product
from typing import NamedTuple

import pytest
import yaml

from service.api.spec import spec_text
from tests.portals.games import QUICK_WIN, win

SPEC = yaml.load(spec_text(), yaml.CSafeLoader)
PAGES = {"/", "/web/{name}", "/web/lan.js", "/docs", "/docs/{name}", "/openapi.yaml"}
NOBODY = "0" * 20
NOT_FOR_A_PORTAL_OR_ITS_PLAYER = {
    *("/metrics", "/v1/tokens", "/v1/classes/join", "/v1/classes/{class_id}/pupils"),
    "/v1/classes/{class_id}/pupils/{player_id}/tokens",
}


class Operation(NamedTuple):
    method: str
    path: str
    spec: dict

    @property
    def body(self):
        """Its body's schema, if it has one."""
        name = re.search(r"schemas/(\w+)", str(self.spec.get("requestBody")))
        return SPEC["components"]["schemas"][name[1]] if name else {}

    def places(self):
        """Where a request can name something, as `(where, name)`."""
        parameters = self.spec.get("parameters", ())
        optional = [("body", name) for name in self.body.get("properties", ())]
        optional += [("query", each["name"]) for each in parameters if each.get("in") == "query"]
        names_something = re.compile(r"(.*_)?(ids?|code|group|reference|ticket)")
        in_path = [("path", name) for name in re.findall(r"{(\w+)}", self.path)]
        return in_path + [place for place in optional if names_something.fullmatch(place[1])]

    def has_query(self, name):
        return any(each.get("name") == name for each in self.spec.get("parameters", ()))

    def send(self, rami, caller, aims, query=None):
        """The status and body. A stream's body is left unread."""
        at = {where: {} for where in ("path", "query", "body")}
        for (where, name), value in aims.items():
            at[where][name] = [value] if name.endswith("_ids") else value
        body = self.body.get("examples", [{}])[0] | at["body"] if self.body else None
        with rami.app.test_client().open(
            self.path.format(**at["path"]),
            method=self.method,
            headers=caller.auth,
            query_string=at["query"] | (query or {}),
            json=body,
        ) as answer:
            return answer.status_code, "" if answer.mimetype == "text/event-stream" else answer.text


OPERATIONS = [
    Operation(method.upper(), path, spec)
    for path, item in SPEC["paths"].items()
    for method, spec in item.items()
    if method != "parameters"
]


class Acme:
    """The portal that the others must not reach, with games in every state."""

    def __init__(self, rami):
        self.portal = rami.portal("Acme", "http://127.0.0.1:1/never-sent")
        self.portal.request("PATCH", "/v1/portal", {"players_may": {"create_tournaments": True}})
        self.player = self.portal.player("Quillon", external_id="acme-user", group="acme-class")
        other = self.portal.player("Zephyrine", group="acme-class")
        both = {"player_ids": [self.player.id, other.id], "reference": "acme-match"}
        public = {"options": {"visibility": "public"}}
        self.games = [
            self.player.create(),
            self.player.create(**public),
            self.player.post(
                "/v1/quick-play", SPEC["components"]["schemas"]["QuickPlay"]["examples"][0]
            ).ok,
            self.portal.create(**both, **public),
            self.portal.create(**both),
            win(self.player, self.portal.create(**both, deals=[QUICK_WIN])),
        ]
        game_ids, codes = [game["id"] for game in self.games], [self.games[0]["invite_code"]]
        cup = self.portal.post("/v1/tournaments", {"level": 1, **both}).ok
        codes.append(cup["invite_code"])
        taught = self.portal.post("/v1/classes", {"name": "CP", "group": "acme-taught"}).ok
        #: Of the group. Others of the same portal may know, and add to, the portal's own.
        self.ids = [self.player.id, other.id, *game_ids, cup["id"], taught["id"]]
        self.secrets = [*self.ids, *codes, "Quillon", "Zephyrine", "acme-user", "acme-match"]
        #: For each kind of identifier: Acme's, and one that names nothing.
        self.targets = {
            "game_id": (game_ids, NOBODY),
            "tournament_id": ([cup["id"]], NOBODY),
            "player_id": ([self.player.id], NOBODY),
            "player_ids": ([self.player.id], NOBODY),
            "teacher_ids": ([self.player.id], NOBODY),
            "class_id": ([taught["id"]], NOBODY),
            "code": (codes, "AAAAAA"),
            "external_id": (["acme-user"], "nobody"),
            "group": (["acme-class"], "no-class"),
            "reference": (["acme-match"], "nothing"),
        }

    def aims(self, operation):
        """Each way to point an operation at Acme."""
        # A ticket is a credential and not a target: whoever holds one was given it.
        places = [place for place in operation.places() if place[1] != "ticket"]
        in_path = [place for place in places if place[0] == "path"]
        for chosen in (in_path, *([*in_path, place] for place in places if place not in in_path)):
            for values in product(*(self.targets[name][0] for _, name in chosen)):
                yield dict(zip(chosen, values, strict=True))

    def stored(self, rami):
        """All in Redis that mentions Acme, down to the members of shared sets."""
        rows = []
        for key, value in rami.snapshot().items():
            parts = {bytes: [value], list: value}.get(type(value)) or value.items()
            rows += [repr((key, part)) for part in parts]
        ids = [*self.ids, f"portal:{self.portal.id}"]
        return {row for row in rows if any(id in row for id in ids)}


def outsiders(rami, acme):
    rival = rami.portal("Rival")
    return {
        "another portal": rival,
        "its player": rival.player(),
        "another group": acme.portal.player(group="another class"),
        "no group": acme.portal.player(),
        "a guest": rami.guest(),
        "a stranger": rami.client,
    }


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda each: f"{each.method} {each.path}")
def test_outsiders_see_nothing_and_change_nothing(rami, operation):
    acme = Acme(rami)
    others = outsiders(rami, acme)
    before = acme.stored(rami)
    queries = [{}, *({name: 1} for name in ("as_seat", "at") if operation.has_query(name))]

    for (who, caller), aims, query in product(others.items(), acme.aims(operation), queries):
        status, text = operation.send(rami, caller, aims, query)
        decoys = {place: acme.targets[place[1]][1] for place in aims}
        decoy_status, decoy_text = operation.send(rami, caller, decoys, query)

        assert status == decoy_status < 500, (who, aims, text)
        for place, sent in aims.items():
            text = text.replace(sent, decoys[place])
        secrets = acme.secrets if "group" in who else [acme.portal.id, *acme.secrets]
        assert [secret for secret in secrets if secret in text] == [], (who, aims)
        if status >= 400 or "{" in operation.path:
            assert status >= 400, (who, aims)
            assert text == decoy_text, (who, aims)

    assert acme.stored(rami) == before
    # The same requests do reach their target for its owners, or the walk would prove nothing.
    owners = product([acme.portal, acme.player], acme.aims(operation))
    statuses = (operation.send(rami, owner, aims)[0] for owner, aims in owners)
    has_no_owner = operation.path in NOT_FOR_A_PORTAL_OR_ITS_PLAYER
    assert has_no_owner or any(each < 400 or each == 409 for each in statuses)


def test_no_route_is_missing_from_the_spec(rami):
    served = {
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in rami.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }

    walked = {(operation.method, operation.path) for operation in OPERATIONS}
    assert served == walked | {("GET", page) for page in PAGES}


def test_a_portal_cannot_reach_guests_either(rami, portal):
    guest, _, game = rami.duel(options={"visibility": "public"})

    for caller in (portal, portal.player()):
        assert caller.get(f"/v1/games/{game['id']}").error == (404, "not_found")
        assert caller.get(f"/v1/players/{guest.id}").error == (404, "not_found")
        assert caller.get("/v1/games").ok["items"] == []


def test_two_portals_can_use_the_same_idempotency_key(rami, portal):
    callers = portal, rami.portal("Rival")

    games = [caller.post("/v1/games", {"level": 1}, key="same").ok for caller in callers]

    assert games[0]["id"] != games[1]["id"]
