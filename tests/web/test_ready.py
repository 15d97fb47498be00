"""The ready check, the deal that it makes blind, and being called to a table."""

import json
from functools import partial

from playwright.sync_api import expect

from tests.web.deals import QUICK_WIN
from tests.web.visitor import call

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def play_and_give_up(player):
    player.tap("Play")
    player.sees("Your turn!")
    player.api("POST", f"games/{player.game_id}/resign")
    player.sees("You gave up")


def test_a_guests_deal_uses_the_browsers_entropy_and_the_page_checks_it(visitor):
    player = visitor().open()
    player.choose("Level", "Level 3")
    with player.page.expect_request("**/ready") as ready:
        play_and_give_up(player)

    player.sees("Checked: your device helped to shuffle.")
    events = player.api("GET", f"games/{player.game_id}/events")["items"]
    [readied] = (event["data"] for event in events if event["type"] == "readied")
    assert readied["entropy"] == ready.value.post_data_json["entropy"]


def test_a_later_rounds_deal_is_checked_too_after_the_pile_has_turned_over(visitor, noe):
    player = visitor().open()
    game = f"games/{noe.join(player.invite(declare='manual'))['id']}"
    expect(player.pile("Stock")).to_be_enabled()
    lea = partial(call, player.url, player.stored_guest["token"])
    senders = [partial(api, "POST") for api in (lea, noe.api)]
    # Nobody calls, so the first round ends in a stalemate, after many turns of the pile.
    for turn in range(200):
        send = senders[turn % 2]
        send(f"{game}/discard", card=send(f"{game}/draw", pile="stock")["you"]["drawn"])
    assert noe.api("POST", f"{game}/resign")["round"] == 2

    player.sees("Checked: your device helped to shuffle.")


def test_entropy_that_was_swapped_on_the_way_is_told_at_the_deal(visitor):
    player = visitor().open()
    player.page.route("**/ready", lambda route: route.continue_(post_data={"entropy": "0" * 64}))
    player.tap("Play")
    player.sees("These cards were not shuffled with this device")


def test_a_deal_that_does_not_follow_from_the_entropy_is_told_at_the_end(visitor):
    player = visitor().open()

    def turn_another_card_up(route):
        events = route.fetch().json()
        for dealt in (event["data"] for event in events["items"] if event["type"] == "dealt"):
            dealt["face_up"] = "1" if dealt["face_up"] == "2" else "2"
        route.fulfill(json=events)

    player.page.route("**/events?after=0", turn_another_card_up)
    play_and_give_up(player)
    player.sees("These cards were not shuffled with this device")


def test_no_alarm_is_raised_when_the_players_other_device_said_ready_first(visitor):
    player = visitor().open()

    def let_the_other_device_win(route):
        player.api("POST", route.request.url.split("/v1/")[1], entropy="0" * 64)
        route.continue_()

    player.page.route("**/ready", let_the_other_device_win, times=1)
    play_and_give_up(player)

    player.never_saw("not shuffled")
    expect(player.page.locator(".verdict")).to_be_empty()


def test_a_hidden_page_is_not_ready_loses_its_seat_and_may_take_it_again(visitor, noe):
    options = {"start": "when_ready", "ready_seconds": 10}
    table = noe.api("POST", "games", level=1, options=options)
    player = visitor().open()
    player.page.evaluate(HIDE, True)
    player.go(f"/join/{table['invite_code']}").sees("We start when everybody is ready")
    noe.api("POST", f"games/{table['id']}/ready")

    player.sees("not ready in time")
    player.page.evaluate(HIDE, False)
    player.tap("Join")
    expect(player.page.locator(".chairs small")).to_have_text(["Not yet", "Ready"])
    noe.api("POST", f"games/{table['id']}/ready")
    player.sees("Noé is playing")


def test_a_child_on_another_screen_is_called_at_the_start_and_on_their_turn(visitor, noe):
    table = noe.api("POST", "games", level=1, players=3, options={"start": "when_ready"})
    game = f"games/{table['id']}"
    player = visitor().open(f"#/join/{table['invite_code']}")
    player.tap("Home")
    player.tap("My games")
    noe.api("POST", f"{game}/start")
    noe.api("POST", f"{game}/ready")

    player.sees("Your game has started!")
    noe.api("POST", f"{game}/resign")
    expect(player.page).to_have_title("It\u2019s your turn! Go to your game · Rami")
    player.tap("It\u2019s your turn! Go to your game")
    expect(player.pile("Stock")).to_be_enabled()
    expect(player.page.locator("#call")).to_be_empty()


def test_the_maker_who_was_in_another_app_gets_their_seat_back(visitor, noe):
    maker = visitor().open()
    link = maker.invite(QUICK_WIN, ready_seconds=5)
    maker.page.evaluate(HIDE, True)
    noe.join(link)
    maker.sees("not ready in time")

    maker.page.evaluate(HIDE, False)

    maker.holds("4 5 12")


def test_a_child_who_is_playing_is_called_to_another_table_and_not_dealt_in(visitor, noe):
    player = visitor()
    player.page.clock.install()
    first = player.open().invite()
    player.tap("Home")
    noe.join(player.invite(QUICK_WIN))
    player.sees("Your turn!")

    full = noe.join(first)

    player.sees("Your table is ready!")
    player.page.clock.run_for(2000)  # By then, an idle page has said ready.
    player.draw("Stock")
    player.sees("Now tap a card")
    assert noe.api("GET", f"games/{full['id']}")["status"] == "waiting"


def test_a_joiner_sees_that_the_maker_has_gone_and_is_offered_robots(visitor, noe):
    table = noe.api("POST", "games", level=1, players=3, options={"visibility": "public"})
    player = visitor().open(f"#/join/{table['invite_code']}")
    player.sees("Waiting for players")
    expect(player.button("Start with robots")).to_have_count(0)

    # The server would take 30 s to say so.
    gone = json.dumps({"items": [{"seat": 0, "online": False}, {"seat": 1, "online": True}]})
    stream = {"content_type": "text/event-stream", "body": f"event: presence\ndata: {gone}\n\n"}
    player.page.route("**/games/*/stream?*", lambda route: route.fulfill(**stream))
    player.page.reload()

    player.sees("Not here")
    expect(player.button("Start with robots")).to_be_visible()
    noe.api("POST", f"games/{table['id']}/leave")
