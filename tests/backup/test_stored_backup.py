"""A backup that a release took must restore in every later one. The fixture is never made again."""

import json
from pathlib import Path

from tests.test_stored_formats import still_holds, with_shared_ranks

BACKUP = Path(__file__).parents[1] / "fixtures" / "format-2" / "backup"


def test_a_backup_in_format_1_answers_every_request_as_its_server_did(restored, tmp_path):
    then = json.loads((BACKUP / "answers.json").read_text())

    rami = restored(BACKUP, RAMI_ARCHIVE_URL=f"sqlite:///{tmp_path}/archive.db")

    rami.clock.at = then["now"]
    rami.store.uptime.beat("the server that was backed up", 0)  # So no outage renews a deadline.
    for question, answer in then["answers"].items():
        who, path = question.split()
        asked = rami.client.with_token(then["tokens"][who]).get(path)
        assert still_holds(asked.ok, with_shared_ranks(answer, rami)), question
    portal = rami.client.with_token(then["tokens"]["portal"])
    checkpoint = portal.get("/v1/ledger/checkpoint").ok
    assert {name: checkpoint[name] for name in then["ledger"]} == then["ledger"]
    assert checkpoint["epoch"] == 2
