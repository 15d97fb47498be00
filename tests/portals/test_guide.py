import json
import re
import runpy

from service.api.schemas.answers import Webhook
from tests.clients import Client, play_to_the_end
from tests.portals.guide import Terminal, block
from tests.processes import free_port, wait_for


def test_the_guide_goes_from_nothing_to_a_verified_webhook(tmp_path, monkeypatch):
    ports = {8000: free_port(), 5000: free_port()}
    rami, site = (Client.over_http(f"http://127.0.0.1:{port}") for port in ports.values())
    code = [block("Flask(", ports), block("def catch_up")]
    (tmp_path / "arcade.py").write_text("".join(code))

    with Terminal(block("rami serve", ports), tmp_path, ports[8000]) as serve:
        wait_for(lambda: "is at" in serve.log)
        with Terminal(block("portal create", ports), tmp_path) as create:
            assert create.process.wait(60) == 0, create.log
        with Terminal(block("flask --app", ports), tmp_path, ports[5000]):
            frame = re.search(r'src="(.*)/#token=(\w+)&game=(\w+)"', site.get("/play/Léa").text)
            assert frame[1] == rami.url
            assert site.url in rami.get("/").headers["Content-Security-Policy"]
            player = rami.with_token(frame[2])
            player.id = player.get("/v1/players/me").ok["id"]
            game = {"id": frame[3]}
            player.play_turn(player.game(game))
            player.move(game, "resign")
            game = play_to_the_end(game, player)

            results = wait_for(lambda: site.get("/results").ok)
            forged = {"type": "game.ended", "data": {"game_id": "forged"}}
            assert site.post("/webhook", forged).status == 400

        assert results[game["id"]]["result"] == game["result"]
        assert results[game["id"]]["seats"][0]["external_id"] == "Léa"
        monkeypatch.chdir(tmp_path)
        restarted = runpy.run_path("arcade.py")
        cursor = restarted["catch_up"]()
        assert restarted["results"] == results
        assert restarted["catch_up"](cursor) == cursor


def test_the_guides_sample_webhook_has_the_shape_in_the_spec():
    assert Webhook().validate(json.loads(block('"timestamp"'))) == {}
