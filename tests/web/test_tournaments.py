import os

from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web import stand_ins
from tests.web.visitor import ApiGuest

PROJECTOR = {"width": 1280, "height": 720}


def give_name(child, name):
    child.page.get_by_role("textbox", name="Your name").fill(name)
    child.page.locator("dialog .primary").click()
    expect(child.page.locator(".entrants")).to_contain_text(name)


def test_a_teacher_runs_a_tournament_and_a_child_is_taken_from_table_to_table(visitor, noe):
    teacher = visitor(viewport=PROJECTOR).open()
    teacher.tap("Tournaments")
    teacher.choose("Games for each player", "3")
    teacher.tap("Make a tournament")
    link = teacher.page.get_by_label("Invitation link").input_value()
    expect(teacher.page.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)

    child = visitor()
    child.page.goto(link)
    give_name(child, "<b>Léa")
    teacher.page.evaluate("localStorage.removeItem('rami:/:nameWasAsked')")
    teacher.page.goto(link)
    teacher.page.wait_for_url("**/tournament/*")
    tournament = noe.api("POST", "tournaments/join", code=link.rsplit("/", 1)[1])
    expect(teacher.page.locator(".entrants li")).to_have_text(["<b>Léa", "Noé"])
    child.tap("Home")
    teacher.tap("Start")

    def table_of(round):
        def pairing():
            pairings = noe.api("GET", f"tournaments/{tournament['id']}")["pairings"]
            return next((each for each in pairings if each["round"] == round), None)

        game = f"games/{wait_for(pairing)['game_id']}"
        noe.api("POST", f"{game}/ready")
        child.page.wait_for_url(f"**/game/{game.removeprefix('games/')}")
        if round == 2:  # She has not touched her tablet since it said ready for round 1.
            child.answer("I\u2019m here!")
        expect(child.pile("Stock")).to_be_visible()
        return game

    noe.api("POST", f"{table_of(1)}/resign")
    child.was_told("You win!")
    child.was_told("This game earns you a point.")
    expect(child.button("Play again")).to_have_count(0)
    expect(teacher.page.locator(".standings .score")).to_have_text(["1", "0"])

    table_of(2)
    teacher.sees("Game 2 of 3")
    teacher.page.locator(".pairings a").click()
    teacher.tap("Standings")
    teacher.tap("Stop these games")
    teacher.answer("Stop them")
    child.was_told("earns you half a point")
    expect(teacher.page.locator(".standings .score")).to_have_text(["1.5", "0.5"])

    last = table_of(3)
    teacher.tap("Stop these games")
    noe.api("POST", f"{last}/resign")
    expect(teacher.page.locator(".podium .name")).to_have_text(["<b>Léa", "Noé"])
    expect(teacher.page.locator("dialog")).to_have_count(0)
    child.sees("You win the tournament!")
    expect(child.page.locator(".outcome a.coach")).to_be_visible()


def test_a_teacher_with_25_long_names_renames_rests_removes_and_finishes(visitor, live):
    teacher = visitor(viewport=PROJECTOR).open()
    teacher.tap("Tournaments")
    teacher.tap("Make a tournament")
    link = teacher.page.get_by_label("Invitation link").input_value()
    code, name = link.rsplit("/", 1)[1], "Marie-Antoinette de la Fontaine-Dubois"
    pupils = [ApiGuest(live.url, name) for _ in range(25)]
    for pupil in pupils:
        path = f"tournaments/{pupil.api('POST', 'tournaments/join', code=code)['id']}"
    sleeper = visitor()
    sleeper.page.goto(link)
    give_name(sleeper, "Prout")
    sleeper.page.evaluate("Object.defineProperty(document, 'hidden', { value: true }) && 0")

    def fits(screen):
        if folder := os.environ.get("SCREENSHOTS"):
            teacher.page.screenshot(path=f"{folder}/long-names.{screen}.png")
        for shown in teacher.page.locator(".organiser :is(.button, .pick, .pairings a)").all():
            expect(shown).to_be_in_viewport(ratio=0.9)

    teacher.drop("{}")
    teacher.tap("Change Prout")
    teacher.page.get_by_label("Name in this tournament").fill("Hugo")
    teacher.page.keyboard.press("Enter")
    expect(sleeper.page.locator(".entrants")).to_contain_text("Hugo")
    teacher.tap(f"Change {name} 24")
    teacher.answer("Rest from the next game")
    teacher.sees("Resting")
    teacher.tap(f"Change {name} 25")
    teacher.answer("Take out")
    teacher.answer("Take them out")
    teacher.sees("25 players")
    fits("waiting")
    teacher.tap("Start")
    teacher.sees("Game 1 of 5")
    expect(teacher.page.locator(".rank")).to_have_count(0)
    fits("playing")

    sleeper.page.wait_for_url("**/game/*")
    for pupil in pupils[:2]:
        pupil.api("POST", f"games/{pupil.api('GET', 'games')['items'][0]['id']}/ready")
    teacher.api("POST", f"{path}/next-round", round=1)
    sleeper.was_told("You weren\u2019t ready in time")
    sleeper.never_saw("You are watching")
    teacher.sees("Game 2 of 5")
    teacher.tap("Finish now")
    teacher.answer("Finish")
    expect(teacher.page.locator(".podium .step")).to_have_text(["1"])
    expect(teacher.page.locator(".podium .name")).to_have_count(2)
    teacher.sees("the place is shared")
    sleeper.go(f"/tournament/{path.split('/')[1]}").page.reload()
    expect(sleeper.page.locator(".outcome")).to_contain_text("does not count")
    fits("podium")


def test_a_child_types_a_tournaments_code_leaves_and_is_told_of_its_cancellation(visitor, live):
    teacher = ApiGuest(live.url, "Teacher")
    tournament = teacher.api("POST", "tournaments", level=1)
    child = visitor().open()
    child.page.get_by_label("Got a code?").fill(tournament["invite_code"].lower())
    child.tap("Join")
    give_name(child, "Léa")
    child.tap("Home")
    child.tap("Back to the tournament")
    child.tap("Leave the tournament")
    child.answer("Leave")
    expect(child.button("Play")).to_be_visible()
    expect(child.page.get_by_text("Back to the tournament")).to_have_count(0)

    child.go(f"/join/{tournament['invite_code']}")
    give_name(child, "Tom")
    teacher.api("POST", f"tournaments/{tournament['id']}/cancel")
    child.sees("The tournament was called off.")


def test_a_break_pauses_it_and_a_tablet_that_slept_says_aloud_what_happened(visitor, noe):
    teacher, child = visitor(viewport=PROJECTOR).open(), visitor()
    child.context.add_init_script(stand_ins.speech(1))
    made = teacher.api("POST", "tournaments", level=1, options={"ready_seconds": 5})
    path = f"tournaments/{made['id']}"
    for player in (child.open(), noe):
        player.api("POST", "tournaments/join", code=made["invite_code"])

    def hears(words):
        wait_for(lambda: words in child.page.evaluate("speechSynthesis.heard.join()"), what=words)

    child.go(f"/tournament/{made['id']}").sees("Stay here")
    child.tap("Read aloud")
    hears("your table will come to you")
    child.page.evaluate("Object.defineProperty(document, 'hidden', { value: true }) && 0")
    teacher.go(f"/tournament/{made['id']}").tap("Start")

    hears("This game was not played")
    hears("The tournament is having a break.")
    teacher.sees("Nobody came to the last games")
    paused = teacher.api("GET", path)
    teacher.tap("Go on")
    wait_for(lambda: teacher.api("GET", path)["version"] > paused["version"])


def test_a_mistyped_code_is_tried_once(visitor):
    child, tried = visitor().open(), []
    child.page.on(
        "request", lambda request: request.url.endswith("/join") and tried.append(request)
    )

    child.go("/join/AAAAAA").sees("No table has this code.")

    assert len(tried) == 1
