"""Slow networks, and browsers that have few connections to give."""

from playwright.sync_api import expect

from tests.web.deals import QUICK_WIN

COVERED_BUTTONS = """() => {
    const notices = document.getElementById("notices").getBoundingClientRect();
    return [...document.querySelectorAll("main button, main a")]
        .filter((control) => control.checkVisibility())
        .filter((control) => control.getBoundingClientRect().top < notices.bottom).length;
}"""


def test_a_request_that_hangs_is_told_without_covering_a_button(visitor):
    player, held = visitor().open().play_robots(QUICK_WIN), []
    player.page.route("**/draw", lambda route: held.append(route), times=1)
    player.draw("Stock")

    player.sees("This is slow. Still trying")
    assert player.page.evaluate(COVERED_BUTTONS) == 0
    held[0].continue_()
    player.holds("4 5 12 15")
    expect(player.page.get_by_text("This is slow")).to_have_count(0)


def test_with_seven_tabs_open_a_move_is_made_and_every_tab_shows_it(visitor):
    player = visitor().open().play_robots(QUICK_WIN)
    others = [player.context.new_page() for _ in range(6)]
    for tab in others:
        tab.goto(player.page.url)
        expect(tab.locator(".near [data-card]")).to_have_count(3)

    player.draw("Stock")
    for tab in (player.page, *others):
        expect(tab.locator(".near [data-card]")).to_have_count(4)


def test_a_move_that_the_stream_has_shown_is_played_though_every_answer_is_lost(visitor):
    player = visitor().open().play_robots(QUICK_WIN)
    player.page.route("**/draw", lambda route: (route.fetch(), route.abort()))
    game = player.api("GET", f"games/{player.game_id}")
    outcome = player.page.evaluate(
        """async (game) => {
            const { move } = await import("./web/api/routes.js");
            return move(game, "draw", { pile: "stock" }).catch(({ code }) => code);
        }""",
        game,
    )

    assert outcome == player.api("GET", f"games/{player.game_id}")
    player.holds("4 5 12 15")
    expect(player.page.get_by_text("This is slow")).to_have_count(0)


def test_an_error_screen_gives_way_by_itself_when_the_network_is_back(visitor):
    player = visitor().open()
    player.context.set_offline(True)
    player.go("/stats")
    player.sees("Check your connection")

    player.context.set_offline(False)
    expect(player.page.get_by_text("Check your connection")).to_have_count(0)
    assert player.page.url.endswith("#/stats")
