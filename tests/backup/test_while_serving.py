"""The store changes during the copy. Each test makes one change as each step begins."""

import gzip
import re

import pytest

from tests.backup.world import Meanwhile, back_up
from tests.tournaments.classroom import get_ready
from workers.runner import tournaments_runner

STEPS = ["Copying pointers", "Copying tournaments", "Copying games", "Copying people"]


def text_of(folder):
    return "".join(gzip.decompress(file.read_bytes()).decode() for file in folder.glob("*.gz"))


@pytest.mark.parametrize("step", STEPS)
def test_a_game_that_ends_meanwhile_is_either_live_or_ended_everywhere(
    rami, world, tmp_path, restored, step
):
    resign = Meanwhile(step, lambda: world.tom.move(world.live, "resign", key="late").ok)

    new = restored(back_up(rami, tmp_path / "backup", resign))

    assert resign.done
    portal = world.portal.via(new.client)
    events, game = portal.events(world.live), portal.game(world.live)
    assert [event["hash"] for event in events] == [
        event["hash"] for event in world.portal.events(world.live)[: len(events)]
    ]
    results = [result["game_id"] for result in portal.get("/v1/results").ok["items"]]
    listed = [game["id"] for game in portal.get("/v1/games?status=ended").ok["items"]]
    assert (game["status"] == "ended") == (game["id"] in results) == (game["id"] in listed)
    assert (game["status"] == "ended") == (step != "Copying people")


@pytest.mark.parametrize("step", STEPS)
def test_a_game_that_is_made_meanwhile_comes_with_its_players_or_not_at_all(
    rami, world, tmp_path, restored, step
):
    made = []

    def newcomer_plays():
        ana = world.portal.player("Ana", external_id="ana")
        made.extend([ana, ana.post("/v1/games", {"level": 1}, key="new").ok])

    folder = back_up(rami, tmp_path / "backup", Meanwhile(step, newcomer_plays))

    new, (ana, game) = restored(folder), made
    if new.store.logs.exists(game["id"]):
        assert ana.via(new.client).game(game) == game
        assert world.portal.via(new.client).player("Ana", external_id="ana").id == ana.id
    else:
        assert game["id"] not in text_of(folder)


def test_nothing_names_a_game_whose_log_went_before_it_was_copied(rami, world, tmp_path):
    def remove_the_log():
        rami.redis.delete(*rami.redis.keys(f"*:log:{world.waiting['id']}"))

    folder = back_up(rami, tmp_path / "backup", Meanwhile("Copying tournaments", remove_the_log))

    assert world.waiting["id"] not in text_of(folder)
    assert re.search(rf"receipt:{world.ended['id']}", text_of(folder))


def test_a_tournament_whose_game_ended_after_its_own_copy_goes_on(rami, world, tmp_path, restored):
    game = {"id": world.tournament["pairings"][0]["game_id"]}

    def play():
        get_ready(game, world.lea, world.tom)
        assert world.tom.move(game, "resign").ok

    new = restored(back_up(rami, tmp_path / "backup", Meanwhile("Copying games", play)))

    runner = tournaments_runner(new.services)
    new.clock.advance(60)
    while runner.do_due_work():
        pass
    cup = world.portal.via(new.client).get(f"/v1/tournaments/{world.tournament['id']}").ok
    assert [row["points"] for row in cup["standings"] if row["player_id"] == world.lea.id] == [1]
