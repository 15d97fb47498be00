"""Hidden cards, seeds and tokens reach no one who may not see them."""

import re

import pytest

from service.runtime.process_log import JsonFormatter
from tests.clients import play_to_the_end
from tests.deals import deal

#: The same for seat 0: their hand, the face-up card, and the second card of the stock.
TWINS = [
    deal("4 6 9", "8 12 C", "2 3 14", face_up="15", stock="10 1 13"),
    deal("4 6 9", "2 10 13", "3 8 14", face_up="15", stock="C 1 12"),
]


def blurred(text):
    """Without ids, hashes, times and invite codes."""
    text = re.sub(r"[0-9a-f]{20,}|\d{4}-[\d:.T-]+Z", "…", text)
    return re.sub(r"invite_code.: ?.\w+", "", text)


def all_that_seat_0_sees(server, cards, start):
    portal = server.portal(start + cards["stock"][0])
    me, second, third = (portal.player(name) for name in ("Léa", "Tom", "Zoé"))
    game = portal.create(
        player_ids=[me.id, second.id, third.id], deals=[cards], options={"start": start}
    )
    if start == "when_ready":
        for player in (me, second, third):
            assert player.move(game, "ready", entropy=player.id.ljust(64, "0")).ok
    dealt = me.game(game)["version"]
    path, seen = f"/v1/games/{game['id']}", []

    def look():
        reads = [path, f"{path}?at={dealt}", f"{path}/events", f"{path}/export", "/v1/games"]
        seen.extend(viewer.get(read).text for read in reads for viewer in (me, portal))
        seen.extend(portal.get(f"{read}?as_seat=0").text for read in (path, f"{path}/events"))
        for card in ("8", "C", "13"):
            seen.extend(me.move(game, move, card=card).text for move in ("discard", "rami"))

    with me.stream(game, "?include=game") as stream:
        for player, move, body in [
            (me, "draw", {"pile": "discard"}),
            (me, "discard", {"card": "15"}),
            (second, "draw", {"pile": "stock"}),
            (third, "resign", {}),
        ]:
            look()
            version = player.move(game, move, **body).ok["version"]
            for name, _, data in stream:
                if name is None or data["version"] == version:
                    seen.append(str(data))
                if name and data["version"] == version:
                    break
        look()
    return [blurred(text) for text in seen]


@pytest.mark.parametrize("start", ["when_full", "when_ready"])
def test_two_games_that_differ_only_in_hidden_cards_look_the_same(live, start):
    first, second = (all_that_seat_0_sees(live, cards, start) for cards in TWINS)

    assert first == second
    assert any('"forfeited"' in text for text in first)


def test_a_spectator_sees_no_hand_until_the_end_and_then_all(rami):
    host, spectator = rami.guest(), rami.guest()
    game = host.create(bots=["easy"], options={"visibility": "public"})
    assert spectator.events(game)[3]["data"]["hands"] == [None, None]

    assert host.move(game, "resign").ok

    assert spectator.events(game)[3]["data"]["hands"][0] == game["you"]["hand"]


def test_the_seed_and_the_token_are_in_no_answer_before_the_end_and_in_no_log(live):
    player = live.client.player()
    game = player.create(2, bots=["normal"], options={"bot_delay_ms": 0, "turn_over": "shuffle"})
    path = f"/v1/games/{game['id']}"
    reads = [path, f"{path}/events", f"{path}/export", f"{path}?at=1", "/v1/games", "/readyz"]
    seen = [str(game), *(repr(player.get(read)) for read in reads)]
    with player.stream(game, "?include=game") as stream:
        play_to_the_end(game, player)
        seen += map(str, stream)

    seed = player.get(f"{path}/export").ok["seed"]

    assert game["id"] in live.log
    for text in (*seen, live.log):
        assert seed not in text
        assert player.token.rpartition("_")[2] not in text


def test_a_bug_is_logged_without_its_message(rami, monkeypatch, caplog):
    guest = rami.guest()
    monkeypatch.setattr(
        "service.application.lists.queries.list_games", lambda *_, **__: {}["hidden card"]
    )

    answer = guest.get("/v1/games")

    assert answer.error == (500, "internal_error")
    logged = "".join(JsonFormatter().format(record) for record in caplog.records)
    assert "KeyError" in logged
    assert answer.headers["X-Request-Id"] in logged
    assert "hidden card" not in logged + answer.text
