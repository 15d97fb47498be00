import csv
import json

from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.classroom import (
    LAPTOP,
    TABLET,
    downloaded,
    make_class,
    pair,
    pictures,
    sit_down,
    stored,
)
from tests.web.stand_ins import speech
from tests.web.visitor import call

PASTED = """Class list 2026-27
1\tMartin\tLéa\t12/03/2020
2\tMoreau\tLéa\t01/07/2020

3\tRoux\tTom\t30/11/2020
4\tPetit\tTom\t02/02/2020
5\tBlanc\tZoe\t09/09/2020
"""

SAY_TWO_THINGS = """async () => {
    const { say } = await import("./web/ui/voice.js");
    const { speak, cancel } = speechSynthesis;
    window.speaking = true;
    speechSynthesis.speak = (line) => ((speaking = true), speak(line));
    speechSynthesis.cancel = () => ((speaking = false), cancel());
    ["Well done, Léa!", "Your turn, Léa."].forEach((words) => say(words));
}"""


def pupil_api(tablet, method, path, **body):
    return call(tablet.url, json.loads(stored(tablet)["pupil"])["token"], method, path, **body)


def test_a_class_goes_from_a_pasted_list_through_a_tablet_and_a_tournament_to_the_grid(visitor):
    teacher, sent = visitor(viewport=LAPTOP).open(), []
    teacher.page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    teacher.tap("My class")
    teacher.page.get_by_label("Name of the class").fill("<b>Year 1")
    teacher.tap("Make the class")

    # The list. Nothing says which column has the first names, so she is asked.
    teacher.page.get_by_label("Paste your list of pupils").fill(PASTED)
    teacher.choose("Which one holds the child\u2019s first name?", "Léa")
    expect(teacher.page.locator(".left-out li")).to_have_text(["Class list 2026-27"])
    teacher.page.get_by_label("Name 5").fill("Tom R.")
    teacher.sees("Twice in the list")
    teacher.page.get_by_label("Name 5").fill("Zoé")
    teacher.tap("Leave out Tom P.")
    teacher.tap("Add 4 pupils")
    key_file = downloaded(teacher, "Download my key")
    names = ["Léa Ma.", "Léa Mo.", "Tom R.", "Zoé"]
    expect(teacher.page.locator(".roll .name")).to_have_text(names)
    assert [request for request in sent if "Martin" in request or "03/2020" in request] == []

    # The tablet, by the code that is on her screen.
    teacher.choose("Skill to practise", "The number after")
    teacher.choose("Hints", "No hints")
    teacher.tap("Pair a tablet")
    teacher.sees("rami serve --lan")
    code = teacher.page.locator(".invite-code").get_attribute("aria-label")
    tablet = visitor(viewport=TABLET).open()
    tablet.page.get_by_label("Got a code?").fill(code.lower())
    tablet.tap("Join")
    expect(pictures(tablet)).to_have_text(names)
    expect(teacher.page.get_by_role("dialog")).to_contain_text("1 tablet paired")
    teacher.answer("Close")

    # The first child plays what the teacher has set, until the game has tested her.
    sit_down(tablet, "Zoé")
    expect(teacher.page.locator(".online .name")).to_have_text(["Zoé"])
    tablet.tap("Play")
    zoes_game = f"games/{tablet.game_id}"
    game = pupil_api(tablet, "GET", zoes_game)
    assert (game["practice"], game["options"]["coach"]) == ("next", False)
    tablet.draw("Discard pile")
    [moment] = wait_for(lambda: pupil_api(tablet, "GET", f"{zoes_game}/review")["items"])
    pupil_api(tablet, "POST", f"{zoes_game}/resign")
    expect(tablet.button("Play again")).to_be_visible()

    # She changes the level, which the very next game has.
    with teacher.page.expect_response(lambda answer: answer.request.method == "PATCH"):
        teacher.page.get_by_text("Level 2").click()
    tablet.tap("Play again")
    tablet.page.wait_for_url(lambda url: game["id"] not in url)
    assert pupil_api(tablet, "GET", f"games/{tablet.game_id}")["level"] == 2

    # One tap, and nothing of her is left.
    pupil_api(tablet, "POST", f"games/{tablet.game_id}/resign")
    tablet.press(tablet.page.locator(".afterwards").get_by_role("button", name="Next child"))
    expect(pictures(tablet)).to_have_text(names)
    assert stored(tablet).keys() == {"tablet", "class", "sitting", "guest"}
    sit_down(tablet, "Tom R.")
    tablet.page.go_back()
    expect(tablet.page).to_have_url(f"{tablet.url}/#/")
    tablet.sees("Hello, Tom R.!")
    assert "Zoé" not in tablet.page.content()
    # Back to her home, whose address is the same as his. His next tap must still lead on.
    tablet.page.evaluate(
        "navigation.traverseTo(navigation.entries()[0].key).finished.then(() => 0)"
    )
    assert tablet.page.evaluate("history.state.sitting") == int(stored(tablet)["sitting"])

    # The tournament needs no code.
    second = visitor(viewport=TABLET)
    second.page.goto(f"{second.url}/#/join/{code.replace(' ', '')}")
    sit_down(second, "Léa Mo.")
    teacher.tap("Class tournament")
    teacher.tap("Make a tournament")
    for child in (tablet, second):
        child.tap("Join the tournament")
    expect(teacher.page.locator(".entrants li")).to_have_count(2)
    expect(teacher.page.locator(".caution")).to_have_count(0)
    second.tap("Next child")
    sit_down(second, "Zoé")
    second.tap("Join the tournament")
    teacher.sees("3 players for 2 tablets")
    second.tap("Leave the tournament")
    second.answer("Leave")
    expect(teacher.page.locator(".caution")).to_have_count(0)
    second.tap("Next child")
    sit_down(second, "Léa Mo.")
    teacher.tap("Start")
    for child in (tablet, second):
        expect(child.pile("Stock")).to_be_visible()
    pupil_api(second, "POST", f"games/{second.game_id}/resign")
    tablet.was_told("You win!")
    expect(teacher.page.locator(".podium .name").first).to_have_text("Tom R.")

    # Her browser is cleared. The key brings back the class, and its grid.
    teacher.page.evaluate("localStorage.clear()")
    teacher.open("?cleared#/classes").page.get_by_label("Your Rami key").fill(key_file)
    teacher.tap("Use it")
    teacher.tap("Open")
    teacher.tap("Progress")
    expect(teacher.page.locator("h1")).to_have_text("<b>Year 1")
    expect(teacher.page.locator("tbody th .name")).to_have_text(names)
    rows = list(csv.reader(downloaded(teacher, "Spreadsheet (CSV)").splitlines()))
    assert sorted(cell for row in rows for cell in row if cell in names) == names

    taken = int(moment["verdict"] == "good")
    teacher.tap(f"Zoé, The number after, {taken} of 1")
    expect(teacher.page.locator(".pupil-title .name")).to_have_text("Zoé")
    if "next" not in moment["skills"]:
        teacher.choose("Skill", "All")
    shown = teacher.page.locator(".moments li")
    expect(shown).to_have_attribute("data-verdict", moment["verdict"])


def test_a_tablet_outlasts_a_restart_an_outage_and_a_pupils_token_but_not_being_cut_off(visitor):
    teacher = visitor(viewport=LAPTOP)
    school_class = make_class(teacher, "Léa", "Tom")
    first = pair(visitor(viewport=TABLET), teacher, school_class)
    sit_down(first, "Léa")
    tablet = visitor(viewport=TABLET, storage_state=first.context.storage_state())
    tablet.page.add_init_script(speech(ms_per_character=1000))
    tablet.open()
    first.page.close()
    tablet.sees("Hello, Léa!")

    # The server answers an expired token as it does a revoked one.
    pupil_api(tablet, "DELETE", "players/me/tokens")
    expect(pictures(tablet)).to_have_text(["Léa", "Tom"])
    sit_down(tablet, "Léa")
    tablet.tap("Play")
    expect(tablet.pile("Stock")).to_be_visible()

    # She hands it over in the middle of her game, while the Wi-Fi is down.
    tablet.tap("Read aloud")
    tablet.page.evaluate(SAY_TWO_THINGS)
    tablet.context.set_offline(True)
    tablet.tap("Next child")
    expect(tablet.page.get_by_role("status")).to_contain_text("connection")
    assert ("pupil" in stored(tablet), "Léa" in tablet.page.content()) == (False, False)
    assert tablet.page.evaluate("speaking") is False
    tablet.context.set_offline(False)
    sit_down(tablet, "Tom")
    expect(tablet.page.locator(".resume")).to_have_count(0)

    # The projector shows the network's address, whichever one she opened.
    lan = 'export default "http://laptop.example:8000/";'
    teacher.page.route("**/lan.js", lambda it: it.fulfill(body=lan, content_type="text/javascript"))
    teacher.open(f"?lan#/class/{school_class['id']}").tap("Pair a tablet")
    teacher.sees("open laptop.example:8000 and type the code")
    code = teacher.page.locator(".invite-code").get_attribute("aria-label").replace(" ", "")
    qr = """async (url) => encodeURIComponent(
        (await import("./web/vendor/uqr/uqr-0.1.3.js")).renderSVG(url, { ecc: "M", border: 4 }))"""
    drawing = teacher.page.evaluate(qr, f"http://laptop.example:8000/#/join/{code}")
    assert teacher.page.locator(".qr").get_attribute("src").endswith(drawing)
    teacher.go(f"/join/{code}").sees("This browser is a teacher\u2019s.")

    teacher.go(f"/class/{school_class['id']}").tap("Cut them off")
    teacher.answer("Cut off")
    tablet.sees("This tablet is not in a class.")
    assert stored(tablet).keys() == {"sitting"}
    tablet.page.get_by_label("The class\u2019s code").fill(code)
    tablet.tap("Join")
    tablet.sees("No class has this code.")


def test_a_teacher_and_her_colleague_keep_the_class_until_the_end_of_the_year(visitor):
    teacher = visitor(viewport=LAPTOP)
    other = make_class(teacher, name="CE1")
    school_class = make_class(teacher, "Léa", "Tom", "Zoé")
    roll, manage = teacher.page.locator(".records .name"), f"/class/{school_class['id']}/manage"

    teacher.go(manage).tap("Add pupils")
    teacher.page.get_by_label("Paste your list of pupils").fill("Léa, Tom, Zoé, Noé")
    teacher.tap("Add 1 pupil")
    teacher.sees("Who is there")
    teacher.go(manage).press(roll.get_by_text("Léa"))
    name = teacher.page.get_by_label("Rename \u2068Léa")
    name.fill("tom")
    name.press("Enter")
    teacher.sees("That class has a pupil of this name already.")
    name.fill("Léna")
    name.press("Enter")
    teacher.press(roll.get_by_text("Léna"))
    profile = downloaded(teacher, "Data for the parents").splitlines()[0]
    assert "Léna" in str(json.loads(profile))
    teacher.tap("Move to \u2068CE1\u2069")
    expect(roll).to_have_text(["Noé", "Tom", "Zoé"])
    assert [it["name"] for it in teacher.api("GET", f"classes/{other['id']}")["pupils"]] == ["Léna"]
    teacher.press(roll.get_by_text("Tom"))
    teacher.tap("Erase")
    teacher.answer("Erase")
    expect(roll).to_have_text(["Noé", "Zoé"])

    teacher.tap("Add a colleague")
    colleague = visitor(viewport=LAPTOP)
    colleague.page.goto(teacher.page.get_by_label("Invitation link").input_value())
    colleague.press(colleague.page.get_by_text("Write it down instead"))
    colleague.tap("I have written it down")
    expect(colleague.page.locator(".roll .name")).to_have_text(["Noé", "Zoé"])

    teacher.go("/me").tap("Erase my player")
    teacher.sees("Any class that only you teach is erased too")
    teacher.go(manage).tap("Delete the class")
    teacher.answer("Delete everything")
    expect(teacher.page.locator(".games .name")).to_have_text(["CE1"])
    colleague.sees("This class cannot be found.")
