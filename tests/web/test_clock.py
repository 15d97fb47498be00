"""Turns that run out, and the time that the page itself takes."""

import re

from playwright.sync_api import expect

from tests.web.deals import QUICK_WIN_OF_THREE, SCATTERED


def against_two_robots(visitor, **context):
    player = visitor(**context).open()
    player.page.get_by_text("More options").click()
    player.choose("Players", "3")
    return player


def test_timeouts_are_told_to_the_child_with_a_last_warning_and_the_true_ending(visitor):
    player = against_two_robots(visitor)
    # The child's own clock is far out, and the countdown must follow the server's.
    player.page.evaluate("Date.now = () => 0")
    player.choose("Level", "Level 3")
    player.fix_the_deal(SCATTERED, turn_seconds=2)
    player.tap("Play")
    expect(player.page.get_by_role("timer")).to_have_text(re.compile("^[0-7]$"))

    player.was_told("Your time ran out, so I discarded the 1 for you. Your turn!")
    player.was_told("Careful: once more and you\u2019re out! Your turn!")
    ending = player.page.locator(".celebration")
    expect(ending).to_contain_text("Your time ran out three times in a row")
    player.never_saw("tap a card")


def test_giving_up_against_two_robots_says_so(visitor):
    player = against_two_robots(visitor).play_robots(QUICK_WIN_OF_THREE)
    player.tap("Give up")
    player.answer("Give up")

    expect(player.page.locator(".celebration")).to_contain_text("You gave up this game.")


def test_the_robots_moves_are_hurried_when_the_childs_clock_is_running(visitor):
    """On a stopped clock, so that a busy machine makes no difference."""
    # This screen asks the server nothing, so no late answer sets the page's clock back.
    page = visitor(reduced_motion="no-preference").open("#/replay").page
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    hold_four_events = """async (timed) => {
        const { createPace } = await import("./web/play/pace.js");
        const { serverNow } = await import("./web/api/http.js");
        const deadline = timed ? new Date(serverNow() + 60_000).toISOString() : null;
        const options = { turn_seconds: 60 };
        const pace = createPace(() => ({ you: { seat: 0 }, turn: { seat: 0, deadline }, options }));
        const backlog = [1, 2].flatMap((seat) =>
            ["drew", "discarded"].map((type) => ({ type, data: { seat } })));
        window.caughtUp = false;
        (async () => {
            while (backlog.length) await pace.hold(backlog.shift(), backlog);
            caughtUp = true;
        })();
    }"""
    for timed in (True, False):
        page.evaluate(hold_four_events, timed)
        page.clock.run_for(1000)
        assert page.evaluate("caughtUp") == timed
