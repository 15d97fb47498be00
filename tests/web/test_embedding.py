import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.processes import Rami, wait_for
from tests.web.deals import QUICK_WIN
from tests.web.visitor import call

PORTAL_PAGE = """<!doctype html>
<input aria-label="Chat">
<div style="height: 700px"></div>
<iframe name="rami" width="340" height="600" allow="screen-wake-lock"></iframe>
<div style="height: 5000px"></div>
<script>
  window.heard = [];
  addEventListener("message", ({ data }) => heard.push(data));
</script>"""


class Portal:
    def __init__(self, server, name="Framer"):
        self.url, self._key = server.url, server.portal(name).made["key"]

    def call(self, method, path, **body):
        return call(self.url, self._key, method, path, **body)

    def seat(self, name):
        """A player, and the fragment that opens a game that they are about to win."""
        player = self.call("POST", "players", name=name, external_id=name)
        setup = {"level": 1, "bots": ["easy"], "deals": [QUICK_WIN], "reference": "match-7"}
        game = self.call(
            "POST", "games", player_ids=[player["id"]], options={"turn_seconds": 0}, **setup
        )
        return player, game, f"#token={player['token']}&game={game['id']}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The portal's own page, on an origin of its own."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "index.html").write_text(PORTAL_PAGE)
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def closed_portal(tmp_path_factory, site):
    """A portal on a service that takes no guests, and that only its site may frame."""
    with Rami(tmp_path_factory.mktemp("rami"), RAMI_GUESTS="off", RAMI_FRAME_ORIGINS=site) as rami:
        yield Portal(rami)


@pytest.fixture(scope="module")
def open_portal(live):
    return Portal(live)


def frame(player, url):
    player.page.evaluate("url => document.querySelector('iframe').src = url", url)
    player.view = player.page.frame("rami")


def heard(player, count=1):
    return player.page.wait_for_function(f"heard.length >= {count} && heard").json_value()


def framed(visitor, site, portal, fragment, **context):
    player = visitor(**context)
    player.page.goto(site)
    frame(player, f"{portal.url}/{fragment}")
    return player


def test_a_framed_table_hides_its_token_survives_a_reload_and_tells_its_parent(
    visitor, site, closed_portal
):
    _, game, fragment = closed_portal.seat("Léa")
    player = framed(visitor, site, closed_portal, fragment)

    player.draw("Discard pile")
    player.holds("4 5 6 12")
    assert player.view.url == f"{closed_portal.url}/#/game/{game['id']}"
    expect(player.view.get_by_role("link", name="Home")).to_have_count(0)
    with player.view.expect_navigation():
        player.view.evaluate("location.reload()")
    player.tap("12")

    result = {"winner": 0, "reason": "points"}
    details = {"game_id": game["id"], "reference": "match-7", "seat": 0, "result": result}
    assert heard(player) == [{"type": "rami.game_ended", **details}]


def test_a_revoked_token_is_told_to_the_parent_which_can_give_a_new_one(
    visitor, site, closed_portal
):
    seated, _, fragment = closed_portal.seat("Noé")
    player = framed(visitor, site, closed_portal, fragment)
    player.sees("Your turn!")

    closed_portal.call("DELETE", f"players/{seated['id']}/tokens")
    player.sees("Your pass is no longer valid.")
    assert heard(player) == [{"type": "rami.unauthenticated"}]

    frame(player, f"{closed_portal.url}/{closed_portal.seat('Noé')[2]}&lang=fr")
    player.sees("À toi")


def test_a_frame_takes_neither_the_focus_nor_the_scroll_of_its_parent(visitor, site, closed_portal):
    seated, game, fragment = closed_portal.seat("Maé")
    player = visitor()
    player.page.goto(site)
    chat = player.page.get_by_label("Chat")
    chat.click()
    frame(player, f"{closed_portal.url}/{fragment}")
    player.sees("Your turn!")

    play = partial(call, closed_portal.url, seated["token"], "POST")
    play(f"games/{game['id']}/draw", pile="stock")
    player.sees("Now tap a card")
    player.page.keyboard.type("a b c")

    expect(chat).to_have_value("a b c")
    assert player.page.evaluate("scrollY") == 0


def test_a_frame_out_of_view_still_reports_the_end(visitor, site, closed_portal):
    seated, game, fragment = closed_portal.seat("Lou")
    player = framed(visitor, site, closed_portal, fragment, reduced_motion="no-preference")
    player.sees("Your turn!")
    player.page.evaluate("scrollTo(0, 5000)")

    play = partial(call, closed_portal.url, seated["token"], "POST")
    play(f"games/{game['id']}/draw", pile="discard")
    play(f"games/{game['id']}/discard", card="12")
    assert [message["type"] for message in heard(player)] == ["rami.game_ended"]


def rematch_after_the_robots_turn(portal, game):
    rematch_id = portal.call("GET", f"games/{game['id']}")["rematch_id"]
    rematch = rematch_id and portal.call("GET", f"games/{rematch_id}")
    return rematch if rematch and (rematch["result"] or rematch["turn"]["seat"] == 0) else None


def test_a_token_that_ends_in_a_rematch_loses_nothing_and_repeats_nothing(
    visitor, site, closed_portal
):
    # A rematch is shuffled and the robot leads it, so now and then it is over at once.
    for name in (f"Eva{number}" for number in range(10)):
        seated, first, fragment = closed_portal.seat(name)
        player = framed(visitor, site, closed_portal, fragment)
        player.win_quickly()
        entries = player.page.evaluate("history.length")
        player.tap("Replay")
        player.drop("{}")
        player.tap("Back")
        player.tap("Play again")
        second = wait_for(partial(rematch_after_the_robots_turn, closed_portal, first))
        if not second["result"]:
            break
    expect(player.pile("Stock")).to_be_enabled()
    second = second["id"]

    closed_portal.call("DELETE", f"players/{seated['id']}/tokens")
    player.sees("Your pass is no longer valid.")
    token = closed_portal.call("POST", "players", name=name, external_id=name)["token"]
    reopen = f"{closed_portal.url}/#token={token}&game={first['id']}"
    frame(player, reopen)
    expect(player.pile("Stock")).to_be_enabled()

    assert player.view.url.endswith(second)
    assert heard(player)[1:] == [
        {"type": "rami.rematch_opened", "game_id": second, "previous_game_id": first["id"]},
        {"type": "rami.unauthenticated"},
    ]
    assert player.page.evaluate("history.length") == entries

    player.page.reload()
    frame(player, reopen)
    expect(player.pile("Stock")).to_be_enabled()
    assert [message["type"] for message in heard(player)] == ["rami.rematch_opened"]


def news(player, count):
    """Waits for that many messages, and answers all of them."""
    return [(each["type"], each.get("game_id")) for each in heard(player, count)]


def renew(player, portal, name, game=None):
    """Gives the frame a new token, and waits until it has reloaded with it."""
    token = portal.call("POST", "players", name=name, external_id=name)["token"]
    player.view.locator("main").evaluate("main => main.classList.add('stale')")
    frame(player, f"{portal.url}/#token={token}" + (f"&game={game['id']}" if game else ""))
    expect(player.view.locator("main:not(.stale) h1")).to_be_attached()


def duel_of(portal, *names):
    players = [portal.call("POST", "players", name=name, external_id=name) for name in names]
    setup = {"level": 1, "options": {"turn_seconds": 0}}
    game = portal.call("POST", "games", player_ids=[each["id"] for each in players], **setup)
    return players[0], partial(call, portal.url, players[1]["token"], "POST"), game


def test_each_ending_of_a_series_is_told_once_whichever_game_a_new_token_names(
    visitor, site, closed_portal
):
    lea, tom_posts, first = duel_of(closed_portal, "Lise", "Timéo")
    player = framed(visitor, site, closed_portal, f"#token={lea['token']}&game={first['id']}")
    player.sees("Your turn!")
    closed_portal.call("DELETE", f"players/{lea['id']}/tokens")
    player.sees("Your pass is no longer valid.")
    tom_posts(f"games/{first['id']}/resign")
    second = closed_portal.call("POST", f"games/{first['id']}/rematch")

    renew(player, closed_portal, "Lise", first)
    player.sees("You win!")
    player.tap("Join the rematch!")
    player.sees("Timéo is playing")
    tom_posts(f"games/{second['id']}/resign")
    player.sees("You win!")
    for named in (second, first):
        renew(player, closed_portal, "Lise", named)
        player.sees("You win!")
        assert player.view.url.endswith(second["id"])

    player.tap("Replay")
    expect(player.view.get_by_role("slider")).to_be_visible()
    third = closed_portal.call("POST", f"games/{second['id']}/rematch")
    player.sees("Go to your game")
    tom_posts(f"games/{third['id']}/resign")
    assert news(player, 5) == [
        ("rami.unauthenticated", None),
        ("rami.game_ended", first["id"]),
        ("rami.rematch_opened", second["id"]),
        ("rami.game_ended", second["id"]),
        ("rami.game_ended", third["id"]),
    ]


def test_an_embedded_child_who_asked_for_a_rematch_can_take_it_back(visitor, site, closed_portal):
    lea, tom_posts, game = duel_of(closed_portal, "Lena", "Tiago")
    tom_posts(f"games/{game['id']}/resign")
    player = framed(visitor, site, closed_portal, f"#token={lea['token']}&game={game['id']}")
    player.tap("Play again")
    player.tap("Leave the table")

    player.sees("The rematch is off.")
    rematch_id = closed_portal.call("GET", f"games/{game['id']}")["rematch_id"]
    assert news(player, 3) == [
        ("rami.game_ended", game["id"]),
        ("rami.rematch_opened", rematch_id),
        ("rami.game_ended", rematch_id),
    ]


def test_a_lobby_goes_on_with_a_new_token_unless_it_is_another_childs(visitor, site, closed_portal):
    lea, tom_posts, game = duel_of(closed_portal, "Lila", "Théo")
    player = framed(visitor, site, closed_portal, f"#token={lea['token']}")
    player.tap("Back to your game")
    player.sees("Your turn!")

    renew(player, closed_portal, "Lila")
    player.sees("Your turn!")
    player.tap("Home")
    player.sees("More options")
    closed_portal.call("DELETE", f"players/{lea['id']}/tokens")
    heard(player)
    tom_posts(f"games/{game['id']}/resign")
    renew(player, closed_portal, "Lila")
    assert news(player, 2) == [("rami.unauthenticated", None), ("rami.game_ended", game["id"])]

    player.tap("My games")
    player.sees("Won")
    renew(player, closed_portal, "Somebody else")
    player.sees("More options")
    assert len(heard(player)) == 2


def test_a_token_that_dies_on_a_result_leaves_the_result_and_a_word(visitor, site, closed_portal):
    seated, _, fragment = closed_portal.seat("Zia")
    player = framed(visitor, site, closed_portal, fragment)
    player.win_quickly()
    player.sees("You win!")

    closed_portal.call("DELETE", f"players/{seated['id']}/tokens")

    player.sees("Your pass is no longer valid.")
    player.sees("You win!")
    expect(player.view.locator(".celebration .button")).to_have_count(0)


def test_a_ban_on_a_result_screen_is_told_to_the_parent_once(visitor, site, closed_portal):
    seated, _, fragment = closed_portal.seat("Tom")
    player = framed(visitor, site, closed_portal, fragment)
    player.win_quickly()
    player.sees("You win!")

    closed_portal.call("PATCH", f"players/{seated['id']}", banned=True)
    heard(player, 2)
    player.sees("You can\u2019t play for now.")
    assert heard(player)[1:] == [{"type": "rami.unauthenticated"}]


def test_what_the_portal_forbids_is_not_shown(visitor, live):
    portal = Portal(live, "Strict")
    seated, _, _ = portal.seat("Ava")
    portal.call("PATCH", "portal", players_may={"public_tables": False, "rematch": False})
    player = visitor().open(f"#token={seated['token']}")
    player.tap("Quick play")
    expect(player.page.locator("main .button")).to_have_text(["Quick play"])

    portal.call("PATCH", "portal", players_may={"create_games": False, "quick_play": False})
    player.tap("Home")
    expect(player.page.locator("main .button")).to_have_text(
        ["Back to your game", "Join", "My games", "My garden", "My statistics", "Replay a game"]
    )
    player.tap("Back to your game")
    player.win_quickly()
    expect(player.page.locator(".celebration .button")).to_have_text(["Show me", "Replay", "Home"])


def test_a_portals_players_have_the_ready_check_only_if_it_requires_it(visitor, live):
    portal = Portal(live, "Ready")
    player = visitor().open(f"#token={portal.seat('Ugo')[0]['token']}")
    for required, start in ((False, "when_full"), (True, "when_ready")):
        portal.call("PATCH", "portal", require_ready=required)
        player.tap("Back to your game")
        player.tap("Home")
        player.tap("Play")
        player.sees("Your turn!")
        assert portal.call("GET", f"games/{player.game_id}")["options"]["start"] == start
        player.tap("Home")


def test_the_table_works_under_a_path_prefix(visitor, tmp_path):
    with Rami(tmp_path, RAMI_PATH_PREFIX="/games/rami") as rami:
        origin = "/".join(rami.url.split("/")[:3])
        player, asked = visitor(f"{origin}/games/rami"), []
        player.page.on("request", lambda request: asked.append(request.url))
        player.open().play_robots(QUICK_WIN).win_quickly()
        player.sees("You win!")

    assert [url for url in asked if not url.startswith(f"{player.url}/")] == []


def test_a_service_without_guests_says_so(visitor, closed_portal):
    visitor(closed_portal.url).open().sees("There are no guests here.")


def test_a_portals_player_is_never_mixed_with_a_stored_guest(visitor, open_portal):
    player = visitor().rename("Guest Gus")
    guest = player.stored_guest
    seated, game, fragment = open_portal.seat("Portal Pam")

    player.page.goto(f"{player.url}/{fragment}")
    player.win_quickly()
    player.tap("Play again")
    player.page.wait_for_url(lambda url: game["id"] not in url)
    player.page.reload()
    player.sees("Portal Pam")
    assert player.stored_guest == guest
    assert seated["token"] not in player.page.evaluate(
        "JSON.stringify([localStorage, sessionStorage, location.href])"
    )

    player.page.goto("about:blank")
    player.open().sees("Guest Gus")


@pytest.mark.parametrize(
    "bridge",
    [
        "window.webkit = {messageHandlers: {rami: bridge}}",
        "window.ReactNativeWebView = bridge",
        "window.RamiHost = bridge",
    ],
)
def test_a_native_web_view_is_told_of_the_end(visitor, open_portal, bridge):
    _, game, fragment = open_portal.seat("Inès")
    player = visitor()
    player.context.add_init_script(
        f"window.heard = []; const bridge = {{postMessage: (text) => heard.push(text)}}; {bridge}"
    )
    player.open(fragment).win_quickly()

    [message] = map(json.loads, heard(player))
    assert (message["type"], message["game_id"]) == ("rami.game_ended", game["id"])
