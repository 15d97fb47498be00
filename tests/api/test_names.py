"""A guest's typed name goes only to those whom they joined by a code."""

import pytest

from service.store import keys
from service.store.people.aliases import _ALIASES

TYPED = "Lea Martin CE1"
PUBLIC = {"visibility": "public"}


def alias_of(guest):
    return guest.get("/v1/players/me").ok["alias"]


def names(game):
    return [seat["name"] for seat in game["seats"]]


def first_game_on(path, viewer, rami):
    with rami.app.test_client().get(path, headers=viewer.auth) as stream:
        return next(chunk.decode() for chunk in stream.response if b"event: game" in chunk)


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr", "fr"),
        ("fr-FR, en;q=0.5", "fr"),
        ("de, en;q=0.3, FR-ca;q=0.8", "fr"),
        ("en-GB,en;q=0.9,fr;q=0.8", "en"),
        ("fr;q=0, de", "en"),
        (";;q=x,", "en"),
        ("", "en"),
    ],
)
def test_an_alias_is_in_the_guests_language_and_stays_as_it_is(rami, header, language):
    made = rami.client.post("/v1/players", {"name": "Léa"}, headers={"Accept-Language": header}).ok
    renamed = rami.client.with_token(made["token"]).request(
        "PATCH", "/v1/players/me", {"name": TYPED}, headers={"Accept-Language": "en"}
    )

    assert made["alias"] in _ALIASES[language]
    assert renamed.ok["alias"] == made["alias"]


def test_a_name_typed_later_reaches_no_stranger_from_a_public_game_or_its_rematch(rami):
    lea, stranger, spectator = rami.guest("Léa"), rami.guest("Tom"), rami.guest()
    for player in (lea, stranger):
        game = player.post("/v1/quick-play", {"level": 1}).ok
    assert lea.request("PATCH", "/v1/players/me", {"name": TYPED}).ok
    here, alias = f"/v1/games/{game['id']}", alias_of(lea)

    # Her own view comes first, so that it is the one that a cache would pass on.
    assert names(lea.game(game)) == [TYPED, alias_of(stranger)]
    assert names(stranger.game(game)) == [alias, "Tom"]
    seen = [first_game_on(f"{here}/stream?include=game", v, rami) for v in (stranger, spectator)]
    seen += [first_game_on("/v1/players/me/stream", stranger, rami)]
    seen += [stranger.move(game, "resign").text]
    rematch = lea.move(game, "rematch").ok
    seen += [stranger.move(game, "rematch").text, stranger.get(f"/v1/games/{rematch['id']}").text]
    for viewer in (stranger, spectator):
        seen += [viewer.get(path).text for path in (here, f"{here}?at=3", "/v1/games")]

    assert [text for text in seen if TYPED in text or alias not in text] == []


def test_a_strangers_etag_does_not_tell_of_a_new_name(rami):
    lea, stranger = rami.guest(), rami.guest()
    path = f"/v1/games/{lea.create(options=PUBLIC)['id']}"
    known = {"If-None-Match": stranger.get(path).headers["ETag"]}

    assert lea.request("PATCH", "/v1/players/me", {"name": TYPED}).ok

    assert stranger.get(path, headers=known).status == 304


def test_the_code_of_a_public_table_which_any_stranger_can_get_reveals_no_name(rami):
    lea, stranger = rami.guest(TYPED), rami.guest()
    game = stranger.move(lea.create(players=3, options=PUBLIC), "join").ok
    assert stranger.move(game, "leave").ok

    assert names(stranger.accept(game))[0] == alias_of(lea)


def test_those_who_met_by_a_code_see_typed_names(rami):
    lea, tom, teacher = rami.guest(TYPED), rami.guest("Tom"), rami.guest()
    tournament = teacher.post("/v1/tournaments", {"level": 1}).ok

    joined = lea.post("/v1/tournaments/join", {"code": tournament["invite_code"]}).ok

    assert [row["name"] for row in joined["standings"]] == [TYPED]
    assert TYPED in teacher.get(f"/v1/tournaments/{tournament['id']}").text
    assert names(tom.accept(lea.create())) == [TYPED, "Tom"]


def test_a_portals_players_have_no_alias_and_keep_their_names_at_public_tables(rami):
    portal = rami.portal()
    lea, tom = portal.player(TYPED), portal.player()

    assert alias_of(lea) is None
    assert names(tom.game(lea.create(options=PUBLIC)))[0] == TYPED


def test_a_guest_stored_with_no_alias_has_one_on_every_process(rami):
    lea = rami.guest(TYPED)
    game = lea.create(options=PUBLIC)
    assert rami.redis.hdel(keys.player(lea.id), "alias")

    alias = alias_of(lea.via(rami.another().client))

    assert alias in _ALIASES["fr"]
    assert names(rami.another().guest().game(game))[0] == alias
