"""A portal's audit key reads its records, and can do nothing else."""

import re

import pytest
import yaml

from service.api import spec
from service.times import SECOND
from tests.audit.portal_games import ended_game

READABLE = {"/v1/games/{id}/export", "/v1/ledger/checkpoint", "/v1/ledger/bundle"}
#: For the routes that need their body to know whether they need a key.
BODIES = {"/v1/players": {"name": "Léa"}, "/v1/classes/join": {"code": "C" * 24}}


@pytest.fixture
def portal(rami):
    return rami.portal()


@pytest.fixture
def auditor(rami, portal):
    portals = rami.store.portals
    return portal.with_token(portals.issue_audit_key(portals.get(portal.id, fresh=True)))


def test_of_all_that_needs_a_key_it_reads_only_exports_checkpoints_and_bundles(
    rami, portal, auditor
):
    game_id, statuses = ended_game(rami, portal), {}
    for path, operations in yaml.load(spec.spec_text(), yaml.CSafeLoader)["paths"].items():
        for method, operation in operations.items():
            if path.startswith("/v1/") and operation["security"]:
                url = re.sub(r"\{\w+\}", game_id, path)
                body = BODIES.get(path) if method == "post" else None
                answer = auditor.request(method.upper(), url, body)
                statuses[method, re.sub(r"\{\w+\}", "{id}", path)] = answer.status
    assert len(statuses) > 30
    allowed = {route: status for route, status in statuses.items() if status != 403}
    assert allowed == {("get", path): 200 for path in READABLE}


def test_it_reads_no_live_game_and_no_other_portals(rami, portal, auditor):
    live = portal.create(player_ids=[portal.player(external_id="lea").id], bots=["easy"])
    assert auditor.get(f"/v1/games/{live['id']}/export").error == (409, "game_not_over")
    other = ended_game(rami, rami.portal("Other"))
    assert auditor.get(f"/v1/games/{other}/export").status == 404


def test_it_stops_with_the_portals_own_key_after_a_rotation(rami, portal, auditor):
    portals = rami.store.portals
    portals.rotate(portals.get(portal.id, fresh=True), rami.clock.now(), overlap=60 * SECOND)
    assert auditor.get("/v1/ledger/checkpoint").status == 200
    rami.clock.advance(60)
    assert auditor.get("/v1/ledger/checkpoint").status == 401


def test_a_revoked_one_does_not_come_back_when_the_portal_reopens(rami, portal, auditor):
    portals = rami.store.portals
    portals.revoke(portals.get(portal.id, fresh=True))
    assert auditor.get("/v1/ledger/checkpoint").status == 401
    portals.rotate(portals.get(portal.id, fresh=True), rami.clock.now(), overlap=60 * SECOND)
    assert auditor.get("/v1/ledger/checkpoint").status == 401
