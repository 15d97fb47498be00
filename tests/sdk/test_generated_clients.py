"""Stock generators, given the spec as it is, make clients that play."""

import json
import sys

from tests.deals import QUICK_WIN
from tests.sdk.programs import ROOT, TSC, run

PLAY_IN_PYTHON = """
import json, os
from rami_api import AuthenticatedClient, Client, models
from rami_api.api.events import list_events
from rami_api.api.lobby import create_game
from rami_api.api.moves import discard, draw
from rami_api.api.players import create_player

url, deal = os.environ["RAMI"], json.loads(os.environ["DEAL"])
guest = create_player.sync(client=Client(url), body=models.NewPlayer(name="Léa"))
client = AuthenticatedClient(url, token=guest.token)
setup = models.NewGame.from_dict({"level": 1, "bots": ["easy"], "deals": [deal]})
game = create_game.sync(client=client, body=setup)
early = discard.sync(game.id, client=client, body=models.DiscardRequest(card="9"))
draw.sync(game.id, client=client, body=models.DrawRequest(pile=models.DrawRequestPile.STOCK))
ended = discard.sync(game.id, client=client, body=models.DiscardRequest(card="9"))
events = list_events.sync(game.id, client=client)
print(early.code, ended.result.reason, events.items[-1].type_)
"""


def assert_plays(*command, cwd, url):
    printed = run(*command, cwd=cwd, RAMI=url, DEAL=json.dumps(QUICK_WIN))
    assert printed.split() == ["wrong_phase", "points", "ended"]


def test_a_typescript_client_compiles_and_wins_a_game(project, live):
    generator = "node_modules/openapi-typescript/bin/cli.js"
    run("node", generator, ROOT / "openapi.yaml", "-o", "openapi.d.ts", cwd=project)
    run("node", *TSC, "generated.ts", cwd=project)

    assert_plays("node", "generated.js", cwd=project, url=live.url)


def test_a_python_client_wins_a_game(tmp_path, live):
    # Not among the project's own packages, whose versions it would constrain.
    install = ["install", "--quiet", "--no-compile", "--target", tmp_path]
    run(sys.executable, "-m", "pip", *install, "openapi-python-client==0.29.1", cwd=tmp_path)
    (tmp_path / "unformatted.yaml").write_text("post_hooks: []")
    generate = ["generate", "--path", ROOT / "openapi.yaml", "--config", "unformatted.yaml"]
    generate += ["--meta", "none", "--output-path", "rami_api"]
    run(sys.executable, "-m", "openapi_python_client", *generate, cwd=tmp_path)

    assert_plays(sys.executable, "-c", PLAY_IN_PYTHON, cwd=tmp_path, url=live.url)
