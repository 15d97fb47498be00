from datetime import datetime

from tests.push.playing import Tap


def ticket(player, game):
    return player.post(f"/v1/games/{game['id']}/stream-tickets").ok


def query(issued):
    return "?" + issued["url"].partition("?")[2]


def test_a_ticket_opens_its_players_stream_on_any_process_and_again(rami):
    _, tom, game = rami.duel()
    issued = ticket(tom, game)
    assert issued["url"].startswith(f"/v1/games/{game['id']}/stream?ticket=")
    for service in (rami, rami.another()):
        with Tap(service, service.client, game, f"{query(issued)}&include=game") as tap:
            assert tap.documents() == [*tom.events(game), tom.game(game)]


def test_a_ticket_does_nothing_else(rami):
    lea, _, game = rami.duel()
    issued, other = ticket(lea, game), lea.create()
    as_token = rami.client.with_token(query(issued).removeprefix("?ticket="))
    refused = [
        rami.client.get(f"/v1/games/{other['id']}/stream{query(issued)}"),
        rami.client.get(f"/v1/games/{game['id']}/events{query(issued)}"),
        rami.client.post(f"/v1/games/{game['id']}/resign{query(issued)}"),
        rami.client.get(f"{issued['url']}0"),
        as_token.move(game, "resign"),
    ]
    assert {answer.error for answer in refused} == {(401, "unauthenticated")}


def test_there_is_no_ticket_to_a_game_that_one_may_not_see(rami):
    _, _, game = rami.duel()
    assert rami.guest().post(f"/v1/games/{game['id']}/stream-tickets").status == 404


def test_a_ticket_ends_with_its_token(rami):
    portal = rami.portal()
    brief, revoked = portal.player(expires_in=60), portal.player()
    issued = [ticket(player, player.create()) for player in (brief, revoked)]
    assert datetime.fromisoformat(issued[0]["expires_at"]).timestamp() == rami.clock.at / 1000 + 60
    assert [rami.client.request("HEAD", each["url"]).status for each in issued] == [200, 200]
    rami.clock.advance(60)
    revoked.request("DELETE", "/v1/players/me/tokens")
    assert [rami.client.request("HEAD", each["url"]).status for each in issued] == [401, 401]


def test_a_ticket_is_kept_as_long_as_it_says_and_in_no_readable_form(rami):
    lea, _, game = rami.duel()
    before = rami.snapshot()
    issued = ticket(lea, game)
    [key] = rami.snapshot().keys() - before.keys()
    life = datetime.fromisoformat(issued["expires_at"]).timestamp() - rami.clock.at / 1000
    assert 12 * 3600 <= life <= 13 * 3600
    assert life - 60 < rami.redis.ttl(key) <= life
    assert query(issued).removeprefix("?ticket=") not in str(rami.snapshot())


def test_asking_for_tickets_again_and_again_stores_one_an_hour(rami):
    lea, tom, game = rami.duel()
    first = ticket(lea, game)
    rami.clock.advance(30)
    assert ticket(lea, game) == first != ticket(tom, game)
    rami.clock.advance(3600)
    assert ticket(lea, game)["expires_at"] > first["expires_at"]


def test_a_tickets_address_keeps_the_path_prefix(rami):
    lea, _, game = rami.duel()
    prefixed = rami.another(RAMI_PATH_PREFIX="/games/rami").client
    assert ticket(lea.via(prefixed), game)["url"].startswith("/games/rami/v1/games/")
