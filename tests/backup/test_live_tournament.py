import json

from tests.backup.test_stored_backup import BACKUP
from workers.runner import tournaments_runner


def test_a_tournament_that_release_1_1_left_in_its_first_round_goes_on(restored, tmp_path):
    then = json.loads((BACKUP / "answers.json").read_text())
    rami = restored(BACKUP, RAMI_ARCHIVE_URL=f"sqlite:///{tmp_path}/archive.db")
    rami.clock.at = then["now"]
    portal = rami.client.with_token(then["tokens"]["portal"])
    [live] = portal.get("/v1/tournaments").ok["items"]
    path, runner = f"/v1/tournaments/{live['id']}", tournaments_runner(rami.services)

    for round in range(1, live["round_count"] + 1):
        assert portal.post(f"{path}/next-round", {"round": round}).ok
        while runner.do_due_work():
            pass

    ended = portal.get(path).ok
    assert (ended["result"]["reason"], ended["round"]) == ("completed", live["round_count"])
    assert {row["name"] for row in ended["standings"]} == {r["name"] for r in live["standings"]}
