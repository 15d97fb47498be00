"""What a child must not miss, whatever they or their tablet do at that moment."""

import json

from playwright.sync_api import expect

from service.game.events import data_of
from tests.deals import deal
from tests.game import tables
from tests.web.deals import QUICK_WIN
from tests.web.stand_ins import TABLET

#: The robot wins with the 9 that the child discards. It then leads a round that it cannot win soon.
GIFT = deal("4 6 9", "7 8 14", face_up="15", stock="1")
SECOND = deal("2 8 13", "1 5 9", face_up="15", stock="12 14")
RESULT = "Bip scores a point!"


def about_to_lose_a_round(player, **options):
    player.open().choose("Against robots", "Normal")
    player.play_robots(GIFT, SECOND, points_to_win=2, **options).draw("Stock")
    player.holds("1 4 6 9")
    return f"games/{player.game_id}"


def test_a_rounds_result_outlasts_a_reload_and_is_over_before_the_childs_clock_starts(visitor):
    player = visitor()
    game = about_to_lose_a_round(player, turn_seconds=30, round_pause_ms=15_000)
    player.tap("9")
    player.sees(RESULT)
    player.page.reload()
    player.sees(RESULT)
    player.holds("7 8 9", seat=".celebration")
    assert player.api("GET", game)["turn"]["number"] == 1

    player.tap("Next round")
    player.page.reload()
    player.holds("2 8 13")
    player.never_saw("scores")


def test_the_pages_games_ask_for_the_pause(visitor):
    player = visitor().open().play_robots(QUICK_WIN)
    assert player.api("GET", f"games/{player.game_id}")["options"]["round_pause_ms"] == 6000


def test_a_round_that_ends_while_the_tablet_sleeps_is_shown_when_it_wakes(visitor):
    player = visitor()
    player.context.add_init_script(TABLET)
    player.page.clock.install()
    game = about_to_lose_a_round(player, round_pause_ms=0)
    player.page.evaluate("sleep(true)")
    player.api("POST", f"{game}/discard", card="9")
    player.sees(RESULT)
    player.page.clock.run_for(10_000)
    player.page.evaluate("sleep(false)")

    player.holds("7 8 9", seat=".celebration")
    expect(player.pile("Stock")).to_be_focused()


def test_once_the_childs_clock_runs_the_result_is_in_the_bubble_until_they_draw(visitor):
    player = visitor()
    about_to_lose_a_round(player, turn_seconds=60, round_pause_ms=0)
    player.tap("9")
    player.sees(f"Rami! {RESULT} 7, 8, 9. Your turn!")
    player.draw("Stock")
    expect(player.page.locator(".speech")).to_have_text("Now tap a card to discard it.")


def test_a_second_tap_on_the_winning_card_does_not_dismiss_the_victory(visitor):
    player = visitor()
    player.page.clock.install()
    player.open().play_robots(QUICK_WIN).draw("Discard pile")
    player.holds("4 5 6 12")
    player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000") + 5)
    player.button("12").click()
    home = player.page.locator(".celebration").get_by_role("link", name="Home")
    is_under_a_finger = """(link) => {
        const { x, y, width, height } = link.getBoundingClientRect();
        return link.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    expect(home).to_be_in_viewport()
    player.page.clock.run_for(900)
    assert not home.evaluate(is_under_a_finger)
    player.page.clock.run_for(200)
    assert home.evaluate(is_under_a_finger)


NEWS_AT_THE_END = """async (logs) => {
    const { EMPTY_TABLE, evolve } = await import("./web/game/table.js");
    const { newsOf } = await import("./web/play/news.js");
    const child = { mine: 0, name: () => "Tom" };
    return JSON.parse(logs).map((log) => newsOf(log.reduce(evolve, EMPTY_TABLE), child));
}"""


def test_a_warning_stays_until_a_turn_is_played_and_a_timeout_stays_in_its_round(visitor):
    first = tables.deal("1 5 9", "7 8 14", face_up="3", stock="2 11 12 13 4 6")
    table, logs = tables.Table.dealt(first, points_to_win=2), []

    def look():
        events = enumerate(table.events, start=1)
        logs.append([{"type": e.type, "data": data_of(e), "version": n} for n, e in events])

    for _ in range(2):
        table.time_out()
        table.pass_turns()
    look()
    table.draw()
    look()
    table.discard()
    look()

    table = tables.Table.dealt(tables.deal("1 5 9", "7 8 14", stock="6"), points_to_win=2)
    table.time_out()
    table.draw("discard")
    table.discard("14")
    look()

    last_chance = "Careful: once more and you\u2019re out!"
    assert visitor().open().page.evaluate(NEWS_AT_THE_END, json.dumps(logs)) == [
        ["Your time ran out, so I discarded the 12 for you.", last_chance],
        [last_chance],
        [],
        ["Rami! Tom scores a point! 6, 7, 8."],
    ]
