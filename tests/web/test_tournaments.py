from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.visitor import ApiGuest

PROJECTOR = {"width": 1280, "height": 720}


def test_a_teacher_runs_a_tournament_and_a_child_is_taken_from_table_to_table(visitor, noe):
    teacher = visitor(viewport=PROJECTOR).open()
    teacher.tap("Tournaments")
    teacher.choose("Games for each player", "3")
    teacher.tap("Make a tournament")
    link = teacher.page.get_by_label("Invitation link").input_value()
    expect(teacher.page.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)

    child = visitor()
    child.page.goto(link)
    child.page.get_by_label("Your name").fill("<b>Léa")
    child.tap("Save")
    child.sees("Hello, <b>Léa!")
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
        expect(child.pile("Stock")).to_be_visible()
        return game

    noe.api("POST", f"{table_of(1)}/resign")
    child.was_told("You win!")
    expect(child.button("Play again")).to_have_count(0)
    expect(teacher.page.locator(".standings .score")).to_have_text(["1", "0"])

    table_of(2)
    teacher.sees("Game 2 of 3")
    teacher.tap("Stop these games")
    teacher.answer("Stop them")
    expect(teacher.page.locator(".standings .score")).to_have_text(["1.5", "0.5"])

    noe.api("POST", f"{table_of(3)}/resign")
    expect(teacher.page.locator(".podium .name")).to_have_text(["<b>Léa", "Noé"])
    child.sees("You win the tournament!")


def test_a_child_types_a_tournaments_code_leaves_and_is_told_of_its_cancellation(visitor, live):
    teacher = ApiGuest(live.url, "Teacher")
    tournament = teacher.api("POST", "tournaments", level=1)
    child = visitor().open()
    child.page.get_by_label("Got a code?").fill(tournament["invite_code"].lower())
    child.tap("Join")
    child.sees("You\u2019re in!")
    child.tap("Home")
    child.tap("Back to the tournament")
    child.tap("Leave the tournament")
    child.answer("Leave")
    expect(child.button("Play")).to_be_visible()
    expect(child.page.get_by_text("Back to the tournament")).to_have_count(0)

    child.go(f"/join/{tournament['invite_code']}").sees("You\u2019re in!")
    teacher.api("POST", f"tournaments/{tournament['id']}/cancel")
    child.sees("The tournament was called off.")


def test_a_mistyped_code_is_tried_once(visitor):
    child, tried = visitor().open(), []
    child.page.on(
        "request", lambda request: request.url.endswith("/join") and tried.append(request)
    )

    child.go("/join/AAAAAA").sees("No table has this code.")

    assert len(tried) == 1
