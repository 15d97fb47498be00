import re
import subprocess
import sys
from pathlib import Path

from tests.clients import play_to_the_end
from tests.processes import wait_for
from tests.tournaments.classroom import get_ready

GUIDE = (Path(__file__).parents[2] / "docs" / "tournaments.md").read_text()


def test_the_guide_takes_a_class_from_nothing_to_its_standings(live, tmp_path):
    make_portal, run_script = re.findall(r"```sh\n(.*?)\n```", GUIDE, re.DOTALL)
    [script] = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    command, _, saved_as = make_portal.partition(" > ")
    (tmp_path / saved_as).write_text(live.rami(*command.split()[1:]).stdout)
    name = run_script.split()[1]
    (tmp_path / name).write_text(script.replace("http://127.0.0.1:8000", live.url))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}

    with subprocess.Popen([sys.executable, "-u", name], cwd=tmp_path, **pipes) as cup:
        try:
            children, wins = {}, {}
            for _ in range(5):
                child = live.client.with_token(cup.stdout.readline().split("token=")[1].strip())
                child.id, child.name = map(child.get("/v1/players/me").ok.get, ("id", "name"))
                children[child.id], wins[child.name] = child, 0
            print(file=cup.stdin, flush=True)
            for round in (1, 2, 3):
                for pairing in wait_for(lambda round=round: pairings(child, round)):
                    players = [children[id] for id in pairing["player_ids"]]
                    if winner := play({"id": pairing["game_id"]}, *players):
                        wins[winner.name] += 1
            printed = cup.communicate(timeout=60)[0]
        finally:
            cup.kill()

    standings = re.findall(r"^(\d)\. (\w+): (\d)$", printed, re.MULTILINE)
    assert [rank for rank, _, _ in standings] == sorted(rank for rank, _, _ in standings)
    assert {name: int(points) for _, name, points in standings} == wins
    assert child.request("PATCH", "/v1/players/me", {"name": "Other"}).status == 403


def pairings(child, round):
    [tournament] = child.get("/v1/tournaments").ok["items"]
    return [pairing for pairing in tournament["pairings"] if pairing["round"] == round]


def play(game, *players):
    """The winning child. Whoever meets the bot resigns, to spare the test its pauses."""
    get_ready(game, *players)
    if len(players) == 1:
        assert players[0].move(game, "resign").ok
        return None
    return players[play_to_the_end(game, *players)["result"]["winner"]]
