"""The table on a school's tablets: old ones, small ones, and ones that fall asleep."""

import pytest
from playwright.sync_api import expect

from tests.deals import deal
from tests.processes import wait_for
from tests.web.deals import QUICK_WIN, QUICK_WIN_OF_THREE
from tests.web.stand_ins import TABLET, as_safari_15


def test_a_whole_game_with_its_dialogs_on_safari_15(visitor):
    child = visitor()
    as_safari_15(child.context)
    child.open().play_robots(QUICK_WIN)
    felt = child.page.locator(".felt").bounding_box()
    assert (felt["y"], felt["height"]) == (0, child.page.viewport_size["height"])

    child.tap("Give up")
    expect(child.page.locator("dialog.polyfilled")).to_be_in_viewport(ratio=1)
    child.answer("Keep playing")
    child.win_quickly()
    child.sees("You win!")

    child.tap("Play again")
    child.tap("Give up")
    child.answer("Give up")
    child.sees("You gave up this game.")


@pytest.mark.parametrize("is_old", [False, True])
def test_the_longest_explanation_leaves_the_hand_in_view_on_the_smallest_phone(visitor, is_old):
    child = visitor(locale="fr-FR", viewport={"width": 320, "height": 568})
    if is_old:
        as_safari_15(child.context)
    child.open().choose("Niveau", "Niveau 3")
    scattered = deal("10 11 15 19 23 27 31", "0 2 4 6 8 13 17", face_up="21", level=3)
    child.fix_the_deal(scattered, declare="manual", turn_seconds=600, coach=True)
    child.tap("Jouer")
    child.draw("Défausse")
    child.tap("Rami\u00a0!")
    child.tap("21")
    child.sees("il te manque")
    expect(child.button("31")).to_be_in_viewport(ratio=1)


def test_an_older_browser_is_told_so_in_place_of_the_loading_picture(visitor):
    child = visitor()
    child.context.add_init_script("CSS.supports = (property) => property !== 'aspect-ratio'")
    child.page.goto(child.url)
    expect(child.page.get_by_text("Ce navigateur est trop ancien")).to_be_visible()
    expect(child.page.locator(".loading")).to_be_hidden()


def test_the_screen_is_kept_on_while_a_clock_can_run(visitor):
    child = visitor()
    child.context.add_init_script(TABLET)

    def holds_locks(count):
        wait_for(lambda: child.page.evaluate("wakeLocks.size") == count)

    child.open().play_robots(QUICK_WIN, turn_seconds=600)
    holds_locks(1)
    child.page.evaluate("sleep(true), sleep(false)")
    holds_locks(1)
    child.page.reload()
    child.holds("4 5 12")
    holds_locks(0)
    child.draw("Discard pile")
    holds_locks(1)
    child.tap("12")
    child.sees("You win!")
    holds_locks(0)


def test_help_shows_the_clock_and_no_dialog_or_switch_takes_the_keys_away(visitor):
    child = visitor().open().play_robots(QUICK_WIN, turn_seconds=600)
    keyboard = child.page.keyboard
    child.tap("How to play")
    clock = child.page.get_by_role("dialog").get_by_role("timer")
    child.page.get_by_text("Level 3: one of each").scroll_into_view_if_needed()
    expect(clock).to_be_in_viewport()
    expect(child.page.locator(".rules :is(.icon-next, .slot)")).to_have_count(0)
    keyboard.press("Escape")
    expect(child.pile("Stock")).to_be_focused()

    child.tap("Give up")
    child.answer("Keep playing")
    expect(child.pile("Stock")).to_be_focused()

    child.tap("Read aloud")
    keyboard.press("ArrowRight")
    keyboard.press("ArrowRight")
    expect(child.pile("Discard pile")).to_be_focused()


def test_on_a_small_phone_on_its_side_the_robots_names_are_whole(visitor):
    child = visitor(viewport={"width": 568, "height": 320}).open()
    child.page.get_by_text("More options").click()
    child.choose("Players", "3")
    names = child.play_robots(QUICK_WIN_OF_THREE).page.locator(".far .name")
    assert names.evaluate_all("(all) => all.map((it) => it.scrollWidth - it.clientWidth)") == [0, 0]


def test_a_name_that_is_erased_leaves_the_narration(visitor, noe):
    child = visitor().open()
    noe.join(child.invite(QUICK_WIN))
    game, log = f"games/{child.game_id}", child.page.get_by_role("log")
    noe.api("POST", f"{game}/ready")
    child.draw("Stock")
    child.tap("15")
    child.sees("Noé is playing")
    noe.api("POST", f"{game}/draw", pile="stock")
    expect(log).to_contain_text("Noé")

    noe.api("DELETE", "players/me")
    child.sees("You win!")
    expect(child.page.locator("body")).not_to_contain_text("Noé")
