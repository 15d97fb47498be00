import json
import subprocess

import pytest

from tests.clients import Client
from tests.processes import BIN, Rami, environment
from tests.spec.document import OPERATIONS, ROOT

#: The rules refuse much that a schema cannot, such as a card that is not in the hand.
UNFIT_CHECKS = "positive_data_acceptance"

#: A player would be refused these, or would erase itself.
PORTALS_ALONE = {
    *("createPlayer", "erasePlayer", "revokeTokens", "listPlayers", "getPortal", "changePortal"),
    *("cancelGame", "deleteGame", "listResults", "getLedgerCheckpoint", "getLedgerBundle"),
    *("listActions", "getLeaderboard"),
}
TEACHERS_ALONE = {name for name, operation in OPERATIONS.items() if "classes" in operation["tags"]}
OPERATIONS_OF = {
    "player": OPERATIONS.keys() - PORTALS_ALONE - TEACHERS_ALONE,
    "teacher": TEACHERS_ALONE - {"createPupilToken"},  # That needs a device, and takes no input.
    "portal": PORTALS_ALONE | {"changePlayer", "createGame", "getGame", "listEvents", "listGames"},
}


@pytest.mark.parametrize("caller", OPERATIONS_OF)
def test_schemathesis_finds_no_500_and_no_answer_outside_the_spec(tmp_path, caller):
    with Rami(tmp_path, RAMI_RATE_LIMITS="off", RAMI_METRICS_TOKEN="not-given-out") as rami:
        portal, successes = rami.portal(), tmp_path / "successes"
        lea = portal.player()
        setup = {"url": rami.url, "key": portal.token, "token": lea.token, "player_id": lea.id}
        setup["teacher"] = Client.over_http(rami.url).player().token
        bearer = setup[{"player": "token", "portal": "key", "teacher": "teacher"}[caller]]
        command = [BIN / "schemathesis", "run", ROOT / "openapi.yaml", "--url", rami.url]
        command += ["--header", f"Authorization: Bearer {bearer}"]
        command += ["--include-operation-id-regex", f"^({'|'.join(OPERATIONS_OF[caller])})$"]
        command += ["--checks", "all", "--exclude-checks", UNFIT_CHECKS]
        command += ["--phases", "examples,coverage,fuzzing", "--max-examples", "10", "--seed", "1"]
        command += ["--generation-database", "none", "--suppress-health-check", "all"]
        env = environment(
            FUZZING=json.dumps(setup | {"caller": caller, "successes": str(successes)}),
            SCHEMATHESIS_HOOKS="tests.spec.real_ids",
            PYTHONPATH=ROOT,
            # Its tables of Unicode take seconds to make, so every run shares them.
            HYPOTHESIS_STORAGE_DIRECTORY=ROOT / ".hypothesis",
        )
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=600
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert "Traceback" not in rami.log
    assert set(successes.read_text().split()) == OPERATIONS_OF[caller] - {"getMetrics"}
