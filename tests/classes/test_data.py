import json

import pytest
from click.testing import CliRunner

from service.application.games import downloads
from service.application.people import data
from service.cli.audit import audit
from service.cli.turns import turns
from tests.classes.school import won_game


def test_a_pupils_data_is_their_profile_and_each_ended_game(rami, school, monkeypatch):
    monkeypatch.setattr(data, "_PAGE", 2)
    lea, games = school.sign_in("Léa"), []
    for _ in range(5):
        rami.clock.advance(1)
        games.append(won_game(lea))
    live = lea.create()
    won_game(school.sign_in("Tom"))
    text = school.teacher.get(f"/v1/players/{lea.id}/data").text
    profile, *exports = map(json.loads, text.splitlines())
    assert profile.items() >= lea.get("/v1/players/me").ok.items()
    assert (profile["class_name"], profile["live_game_ids"]) == ("CP", [live["id"]])
    assert profile["picture"] == school.read()["pupils"][0]["picture"]
    assert exports == [lea.get(f"/v1/games/{game['id']}/export").ok for game in games]
    assert "Tom" not in text


def test_it_has_their_place_in_each_tournament(portals_school):
    portal, lea, tom = portals_school.portal, *map(portals_school.sign_in, ("Léa", "Tom"))
    made = portal.post("/v1/tournaments", {"level": 1, "player_ids": [lea.id, tom.id]}).ok
    [standing] = lea.get("/v1/players/me/data").json["standings"]
    assert standing == {"tournament_id": made["id"], "rank": 1, "points": 0}


def test_audit_and_turns_read_it_and_repeat_no_name(school, tmp_path):
    lea, path = school.sign_in("Léa"), tmp_path / "data.jsonl"
    game_ids = [won_game(lea)["id"] for _ in range(2)]
    path.write_text(lea.get("/v1/players/me/data").text, encoding="utf-8")
    for command in (audit, turns):
        done = CliRunner().invoke(command, [str(path)])
        assert done.exit_code == 0, done.output
        assert all(id in done.output for id in game_ids)
        assert "Léa" not in done.output


def test_the_download_is_cut_off_when_the_pupil_is_no_longer_hers(rami, school, monkeypatch):
    monkeypatch.setattr(downloads, "_WORK_SECONDS", -1)
    won_game(lea := school.sign_in("Léa"))
    answer = rami.app.test_client().get(f"/v1/players/{lea.id}/data", headers=school.teacher.auth)
    assert school.teacher.request("DELETE", f"/v1/players/{lea.id}").status == 204
    with pytest.raises(ConnectionAbortedError):
        answer.get_data()
