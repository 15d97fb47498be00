import pytest
from playwright.sync_api import expect

from service.coach.judge import hint_for_draw
from service.game import LEVELS
from tests.processes import wait_for
from tests.web.deals import LESSONS, QUICK_WIN
from tests.web.screens import GARDEN
from tests.web.test_voice import VOICES
from tests.web.visitor import call


@pytest.fixture
def child(visitor):
    child = visitor()
    child.context.add_init_script(VOICES)
    return child


def hears(child, words):
    wait_for(lambda: any(words in line for line, _ in child.view.evaluate("spoken")), what=words)


def lose_by_breaking_a_run(child):
    child.draw("Discard pile")
    child.tap("4")
    child.tap("Show me")


def test_a_new_child_practises_asks_for_a_hint_loses_is_shown_why_and_sees_their_progress(child):
    child.open().fix_the_deal()
    child.tap("Practise")
    expect(child.pile("Stock")).to_be_enabled()
    # The server deals for practice, so the right moves have to be worked out.
    path = f"games/{child.game_id}"
    game = child.api("GET", path)
    face_up = child.page.locator("[data-pile=discard] [data-card]").get_attribute("data-card")
    right = hint_for_draw(LEVELS[1], game["you"]["hand"], face_up).pile
    child.draw({"stock": "Stock", "discard": "Discard pile"}[right])
    expect(child.page.locator(".held .drawn")).to_be_visible()
    child.tap("Hint")
    lit = child.page.locator(".hinted [data-card]")
    expect(lit).to_be_visible()
    expect(lit).to_have_attribute("data-card", child.api("GET", path)["you"]["hint"]["card"])
    hears(child, "Discard the ")
    child.tap("Give up")
    child.answer("Give up")
    child.tap("Home")

    child.choose("Against robots", "Normal")
    lose_by_breaking_a_run(child.play_robots(LESSONS))
    hears(child, "Well spotted! You took the 5. The 5 comes just after the 4.")
    expect(child.page.locator(".tick")).to_have_text(["3", "4", "5", "6"])
    child.tap("Next")
    hears(child, "you could have kept the 4 and discarded the 15. The 4 comes just before the 5.")
    expect(child.page.locator(".stop.lit .tick")).to_have_text("4")
    child.page.reload()
    child.sees("The 4 comes just before the 5.")

    child.tap("My garden")
    skills = child.api("GET", "players/me/progress")["skills"]
    assert {row["skill"]: row["taken"] for row in skills}[game["practice"]] == 1
    notes = ["Well spotted 1 time." if row["taken"] else "Still a seed." for row in skills]
    expect(child.page.locator(".bed small")).to_have_text(notes)


def test_a_hint_is_asked_once_outlasts_a_reload_and_is_followed_by_keyboard(child):
    child.open().page.locator("summary").click()
    child.choose("Hints", "With hints")
    child.choose("Who spots a Rami?", "I do!")
    child.play_robots(QUICK_WIN).double_tap(child.button("Hint"))
    hears(child, "Take the 6! The 6 comes just after the 5.")
    child.page.reload()
    child.sees("Take the 6!")

    def press_enter_on(control):
        expect(control).to_be_focused()
        is_a_second_tap = "performance.now() - window.lastTap?.timeStamp < 400"
        wait_for(lambda: not child.page.evaluate(is_a_second_tap))
        child.page.keyboard.press("Enter")

    press_enter_on(child.pile("Discard pile"))
    expect(child.button("6")).to_be_focused()
    for _ in range(4):
        child.page.keyboard.press("ArrowLeft")
    press_enter_on(child.button("Hint"))
    child.sees("Tap “Rami!”, then the 12.")
    press_enter_on(child.button("Rami!"))
    press_enter_on(child.button("12"))
    child.sees("You win!")
    events = child.api("GET", f"games/{child.game_id}/events")["items"]
    assert [event["type"] for event in events].count("hinted") == 2

    child.tap("Show me")
    child.sees("I have nothing to show you")
    child.go("/tables").tap("Open a public table")
    assert child.api("GET", f"games/{child.game_id}")["options"]["coach"] is False
    child.api("POST", f"games/{child.game_id}/leave")


def test_the_coach_is_silent_once_the_voice_has_been_switched_off(child):
    child.open().tap("Read aloud")
    child.tap("Read aloud")
    child.play_robots(QUICK_WIN, coach=True).tap("Hint")
    child.sees("Take the 6!")
    assert "Take the 6" not in str(child.page.evaluate("spoken"))


def test_the_garden_comes_back_after_a_503_and_shows_no_fall_and_no_weak_flower(child):
    busy = {"status": 503, "headers": {"Retry-After": "30"}, "json": {"code": "unavailable"}}
    child.page.route("**/progress", lambda route: route.fulfill(json=GARDEN))
    child.page.route("**/progress", lambda route: route.fulfill(**busy), times=1)
    child.open().tap("My garden")
    child.tap("Try again")

    expect(child.page.locator(".bed small")).to_have_text(
        [
            "Well spotted 41 times. You are getting better!",
            "Well spotted 6 times.",
            "Well spotted 1 time.",
            "Well spotted 35 times. Let\u2019s practise this one!",
            "Still a seed.",
        ]
    )
    plants = child.page.locator(".plant").all()
    assert [plant.get_attribute("data-stage") for plant in plants] == ["4", "2", "1", "3", "0"]
    child.tap("Practise: Crossing a ten")
    expect(child.pile("Stock")).to_be_enabled()
    assert child.api("POST", f"games/{child.game_id}/resign")["practice"] == "across_ten"
    with child.page.expect_request("**/v1/games") as again:
        child.tap("Play again")
    assert again.value.post_data_json["practice"] == "any"


def test_a_portals_table_shows_its_moments_with_no_way_out_but_back(child, live):
    key = live.portal("Coached").made["key"]
    player = call(live.url, key, "POST", "players", name="Léa")
    options = {"turn_seconds": 0, "bot_delay_ms": 0, "coach": True}
    setup = {"level": 1, "bots": ["normal"], "deals": [LESSONS], "options": options}
    game = call(live.url, key, "POST", "games", player_ids=[player["id"]], **setup)

    lose_by_breaking_a_run(child.open(f"#token={player['token']}&game={game['id']}"))
    child.tap("Next")
    child.page.reload()
    child.sees("The 4 comes just before the 5.")
    expect(child.page.get_by_role("link")).to_have_text(["Back to the table"])
    expect(child.button("Practise")).to_have_count(0)
    child.tap("Back to the table")
    expect(child.button("Play again")).to_be_visible()
