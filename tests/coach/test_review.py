"""`GET /v1/games/{id}/review`."""

from tests.deals import deal

DEAL = deal("4 6 9", "1 8 12", face_up="5", stock="10 13 2")


def review(caller, game, query=""):
    return caller.get(f"/v1/games/{game['id']}/review{query}")


def test_each_player_is_shown_their_own_decisions(rami):
    first, second, game = rami.duel(deals=[DEAL])
    assert review(first, game).ok["items"] == []
    first.move(game, "draw", pile="stock")
    first.move(game, "discard", card="4")
    second.move(game, "draw", pile="stock")
    discarded = second.move(game, "discard", card="13").ok

    live = review(first, game).ok["items"]
    assert live == [
        {
            "version": 5,
            "round": 1,
            "step": "draw",
            "verdict": "missed_win",
            "skills": ["between"],
            "cards": ["4", "5", "6"],
            "better": "discard",
        }
    ]
    [item] = review(second, game).ok["items"]
    assert (item["version"], item["step"]) == (discarded["version"], "discard")
    assert (item["verdict"], item["cards"]) == ("broke_run", ["12", "13"])
    second.move(game, "resign")
    assert review(first, game).ok["items"] == live


def test_nobody_reviews_another_players_seat(rami):
    first, _, game = rami.duel(options={"visibility": "private"})
    stranger = rami.guest("Zoé")
    assert review(first, game, "?as_seat=1").error == (403, "forbidden")
    assert review(stranger, game).error == (404, "not_found")
    public = first.create(options={"visibility": "public"})
    assert review(stranger, public).error == (403, "not_seated")
    assert review(first, public).ok["items"] == []


def test_a_portal_says_which_seat(rami):
    portal = rami.portal()
    child = portal.player(external_id="1")
    game = portal.create(player_ids=[child.id], bots=["easy"], deals=[DEAL])
    child.move(game, "draw", pile="discard")
    assert [item["verdict"] for item in review(portal, game, "?as_seat=0").ok["items"]] == ["good"]
    for query in ("", "?as_seat=2", "?as_seat=x"):
        assert review(portal, game, query).error == (422, "invalid_request")
    assert review(rami.portal("Other"), game, "?as_seat=0").error == (404, "not_found")
