import json
import re
from concurrent.futures import ThreadPoolExecutor

from service.application.operations.rebuild import rebuild
from service.store import keys
from tests.clients import play_to_the_end
from tests.deals import QUICK_WIN, win_quickly
from tests.processes import run_rami

DERIVED = re.compile(rb":(due|outbox|games:.*|ended|invite:.*|webhooks:(pending|owed))(:tries)?$")


def test_deleting_every_derived_key_and_rebuilding_gives_the_same_answers(rami):
    portal = rami.portal(webhook_url="http://127.0.0.1/never-called")
    first, second, ended = rami.duel(deals=[QUICK_WIN])
    win_quickly(first, ended)
    assert first.move(ended, "rematch").ok
    waiting = first.create(3, options={"visibility": "public"})
    assert second.post("/v1/quick-play", {"level": 2}).ok
    for level in (1, 2, 3, 1, 2):
        portal.create(level, bots=["normal"] * 2, options={"bot_delay_ms": 0})
        rami.work(after=1)
    portal.create(player_ids=[portal.player().id], bots=["easy"])

    def answers():
        paths = ["/v1/games", "/v1/games?status=ended", "/v1/games?limit=1", "/v1/results"]
        return [client.get(path).text for client in (first, second, portal) for path in paths]

    before, stored = answers(), rami.snapshot()
    rami.redis.delete(*filter(DERIVED.search, stored))
    assert answers() != before

    assert [outcome.fault for outcome in rebuild(rami.services)] == [None] * 10

    assert answers() == before
    rebuilt = rami.snapshot()
    assert rebuilt.keys() == stored.keys()
    assert all(rebuilt[key] == stored[key] for key in stored if b"webhooks" not in key)
    assert second.accept(waiting)["status"] == "playing"


def test_a_log_that_does_not_verify_is_reported_without_its_cards(rami, servers):
    first, _, forged = rami.duel(deals=[QUICK_WIN])
    damaged, sound = first.create(), first.create()
    event = json.dumps([rami.clock.now(), "drew", 0, "stock", "13"])
    rami.redis.xadd(keys.log(forged["id"]), {"hash": bytes(32), "event": event}, id="5-0")
    rami.redis.xadd(keys.log(damaged["id"]), {"hash": bytes(32), "event": "?"}, id="3-0")

    done = run_rami("rebuild", RAMI_REDIS_URL=servers("redis").url)

    assert done.returncode == 1
    assert f"Game {forged['id']} does not verify. Event 5: " in done.stdout
    assert f"Game {damaged['id']} does not verify. Event 3 cannot be read." in done.stdout
    assert sound["id"] not in done.stdout
    assert not re.search(r"\b13\b", done.stdout)
    assert done.stdout.endswith("Games rebuilt: 3. Logs that do not verify: 2.\n")


def test_games_go_on_during_a_rebuild(live):
    player, games = live.client.player(), []
    with ThreadPoolExecutor(1) as pool:
        rebuilding = pool.submit(live.rami, "rebuild")
        while not games or not rebuilding.done():
            game = player.create(bots=["normal"], options={"bot_delay_ms": 0})
            games.append(play_to_the_end(game, player))

    assert rebuilding.result().returncode == 0, rebuilding.result().stdout
    assert player.get("/v1/games?player_id=me&limit=1").ok["items"] == games[-1:]
