import pytest

SECRET = "0123456789abcdef" * 2


@pytest.mark.parametrize("name", ["Léa", "李", "👩‍👩‍👧", "<img src=x>", "محمد", "x" * 40])
def test_a_name_comes_back_as_it_was_sent(rami, name):
    assert rami.guest(name).get("/v1/players/me").ok["name"] == name


def test_a_recovery_secret_gives_the_same_guest_a_fresh_token(rami):
    guest = rami.guest("Léa", recovery_secret=SECRET)

    again = rami.guest("Whoever", recovery_secret=SECRET)

    assert again.token != guest.token
    assert again.get("/v1/players/me").ok == guest.get("/v1/players/me").ok
    assert rami.guest(recovery_secret=SECRET.upper()).id != guest.id


def test_a_new_token_works_at_once_on_a_process_that_knows_the_old_one(rami):
    elsewhere = rami.another().client
    assert rami.guest(recovery_secret=SECRET).via(elsewhere).get("/v1/games").ok

    assert rami.guest(recovery_secret=SECRET).via(elsewhere).get("/v1/games").ok


def test_a_new_name_shows_at_the_table_and_in_no_event(rami):
    first, second, game = rami.duel()

    assert first.request("PATCH", "/v1/players/me", {"name": " Zoé "}).ok["name"] == "Zoé"

    assert second.game(game)["seats"][0]["name"] == "Zoé"
    assert "Zoé" not in str(second.events(game))


def test_a_guest_can_neither_see_nor_change_another_nor_ban_themselves(rami):
    guest, path = rami.guest(), f"/v1/players/{rami.guest().id}"

    assert guest.get(path).error == (404, "not_found")
    assert guest.request("PATCH", path, {"name": "x"}).error == (404, "not_found")
    assert guest.request("DELETE", path).error == (404, "not_found")
    assert guest.request("PATCH", "/v1/players/me", {"banned": False}).error == (403, "forbidden")


def test_a_guest_who_erases_themselves_forfeits_and_loses_their_name(rami):
    first, second, game = rami.duel()

    assert first.request("DELETE", "/v1/players/me").status == 204

    game = second.game(game)
    assert (game["result"]["winner"], game["seats"][0]["name"]) == (1, None)
    assert first.get("/v1/players/me").error == (401, "unauthenticated")


@pytest.mark.parametrize("header", [None, "", "Bearer", "Bearer nonsense", "Basic abc", "Bearer é"])
def test_a_request_without_a_good_token_is_told_how_to_authenticate(rami, header):
    answer = rami.client.get(
        "/v1/games", headers={} if header is None else {"Authorization": header}
    )

    assert answer.error == (401, "unauthenticated")
    assert answer.headers["WWW-Authenticate"] == "Bearer"


def test_a_token_that_is_one_character_off_is_refused(rami):
    token = rami.guest().token
    wrong = rami.client.with_token(token[:-1] + ("1" if token.endswith("0") else "0"))

    assert wrong.get("/v1/games").error == (401, "unauthenticated")


def test_a_recovery_secret_gets_a_fresh_token_and_never_makes_a_player(rami):
    secret = {"recovery_secret": "s" * 32}
    assert rami.client.post("/v1/tokens", secret).error == (404, "not_found")
    guest = rami.guest(**secret)

    again = rami.client.post("/v1/tokens", secret).ok
    assert rami.client.with_token(again["token"]).get("/v1/players/me").ok["id"] == guest.id

    assert guest.request("DELETE", "/v1/players/me").status == 204
    assert rami.client.post("/v1/tokens", secret).error == (404, "not_found")
