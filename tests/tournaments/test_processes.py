"""Tournaments through a real API process and real workers."""

import requests

from tests.clients import Stream, play_to_the_end
from tests.processes import Api, RedisServer, Worker, wait_for
from tests.tournaments.classroom import get_ready


def follow(url, headers=None):
    return Stream(requests.get(url, headers=headers, stream=True, timeout=45))


def test_31_children_reach_a_podium_despite_absentees_and_a_worker_killed_between_rounds(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        Api(tmp_path, redis.url) as api,
        Worker(tmp_path, redis.url) as worker,
    ):
        teacher = api.client.player("Teacher")
        plan = {"level": 1, "round_count": 3, "options": {"ready_seconds": 10, "bot_delay_ms": 0}}
        made = teacher.post("/v1/tournaments", plan).ok
        path, join = f"/v1/tournaments/{made['id']}", {"code": made["invite_code"]}
        children = {child.id: child for child in (api.client.player(f"C{n}") for n in range(31))}
        for child in children.values():
            assert child.post("/v1/tournaments/join", join).ok
        absentees, wins = set(list(children)[:3]), dict.fromkeys(children, 0)

        def pairings(round):
            return [each for each in teacher.get(path).ok["pairings"] if each["round"] == round]

        def play(round, away=(), to_the_end=True):
            tables = wait_for(lambda: pairings(round))
            present = [[children[id] for id in t["player_ids"] if id not in away] for t in tables]
            for table, players in zip(tables, present, strict=True):
                get_ready({"id": table["game_id"]}, *players)
            for table, players in zip(tables, present, strict=True):
                game, ids = {"id": table["game_id"]}, table["player_ids"]
                if len(players) < len(ids):
                    winners = [player.id for player in players]
                elif to_the_end:
                    seat = play_to_the_end(game, *players)["result"]["winner"]
                    winners = ids[seat : seat + 1]
                else:
                    assert players[-1].move(game, "resign").ok
                    winners = ids[:-1]
                for id in winners:
                    wins[id] += 1

        assert teacher.post(f"{path}/start").ok
        play(1, away=absentees)
        wait_for(lambda: pairings(2))
        worker.kill()
        play(2, to_the_end=False)
        assert all(each["points"] for each in pairings(2))
        assert pairings(3) == []
        worker.start()
        with Worker(tmp_path, redis.url):
            play(3, to_the_end=False)
            wait_for(lambda: teacher.get(path).ok["result"])

        ended = teacher.get(path).ok
        assert {row["player_id"]: row["points"] for row in ended["standings"]} == wins
        first = [row["player_id"] for row in ended["standings"] if row["rank"] == 1]
        assert ended["result"]["winner_id"] == (first[0] if len(first) == 1 else None)
        assert len({frozenset(each["player_ids"]) for each in ended["pairings"]}) == 3 * 16
        assert len(list(redis.client.scan_iter("rami:{*}:log:*"))) == 3 * 16


def test_a_browser_follows_a_tournament_to_its_end_and_then_stops(live):
    teacher, *children = (live.client.player(name) for name in ("Teacher", "Léa", "Tom"))
    made = teacher.post("/v1/tournaments", {"level": 1, "round_count": 1}).ok
    path = f"/v1/tournaments/{made['id']}"
    url = live.url + teacher.post(f"{path}/stream-tickets").ok["url"]

    with follow(url) as stream:

        def until(condition):
            return next((id, data) for name, id, data in stream if condition(data))

        assert next(iter(stream)) == ("tournament", "1", made)
        for child in children:
            assert child.post("/v1/tournaments/join", {"code": made["invite_code"]}).ok
        until(lambda tournament: len(tournament["standings"]) == 2)
        assert teacher.post(f"{path}/start").ok
        _, playing = until(lambda tournament: tournament["pairings"])
        assert children[0].move({"id": playing["pairings"][0]["game_id"]}, "leave").ok
        last_id, ended = until(lambda tournament: tournament["result"])
        assert list(stream) == []

    assert ended["result"]["winner_id"] == children[1].id
    with follow(url, {"Last-Event-ID": last_id}) as stream:
        assert stream.status == 204
    with follow(url, {"Last-Event-ID": "latest"}) as stream:
        assert stream.status == 422
    with follow(url, {"Last-Event-ID": "1"}) as stream:
        assert [data for _, _, data in stream] == [ended]


def test_a_stream_ends_when_its_reader_may_no_longer_see_the_tournament(live):
    teacher, leaver = live.client.player("Teacher"), live.client.player("Léa")
    made, other = (teacher.post("/v1/tournaments", {"level": 1}).ok for _ in range(2))
    path = f"/v1/tournaments/{made['id']}"
    assert leaver.post("/v1/tournaments/join", {"code": made["invite_code"]}).ok
    url = teacher.post(f"{path}/stream-tickets").ok["url"]
    assert live.client.get(url.replace(made["id"], other["id"])).status == 401

    with follow(f"{live.url}{path}/stream", leaver.auth) as left, follow(live.url + url) as revoked:
        assert leaver.post(f"{path}/leave").ok
        assert len(list(left)) == 1
        assert teacher.request("DELETE", "/v1/players/me/tokens").status == 204
        assert all(data["status"] == "waiting" for _, _, data in revoked)
