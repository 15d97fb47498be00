"""Games in which the child has to spot a Rami and call it."""

from playwright.sync_api import expect

from tests.deals import deal

#: The 4 is face up, and discarding the 9 then wins.
NEARLY = deal("C 3 9", "1 11 14", face_up="4", stock="7 13 6")


def having_drawn(visitor, cards=NEARLY, **options):
    player = visitor().open().play_robots(cards, declare="manual", **options)
    player.draw("Discard pile")
    player.sees("If the others follow, tap Rami!")
    return player


def test_discarding_and_then_calling_wins_even_through_a_reload(visitor):
    player = having_drawn(visitor)
    player.tap("9")
    expect(player.button("Discard pile, 9")).to_be_visible()
    player.page.reload()
    player.holds("C 3 4")
    player.tap("Rami!")
    player.sees("You win!")


def test_a_call_made_in_an_outage_is_not_asked_for_again_and_wins_afterwards(visitor):
    player = having_drawn(visitor)
    player.tap("9")
    player.context.set_offline(True)
    player.tap("Rami!")
    expect(player.page.locator(".speech")).to_have_text("Rami!")
    player.context.set_offline(False)
    player.sees("You win!")


def test_no_second_tap_reload_or_slip_of_the_finger_undoes_a_call(visitor):
    player = having_drawn(visitor)
    player.tap("Rami!")
    player.tap("Rami!")
    player.page.reload()
    expect(player.button("Rami!")).to_have_attribute("aria-pressed", "true")

    player.tap("4")
    player.sees("Your run needs the 4. Tap the 9!")
    expect(player.page.locator(".stray")).to_have_text(["9"])
    player.tap("Rami!")
    player.tap("9")
    player.sees("You win!")


def test_a_discard_that_is_never_called_is_played_in_time_and_a_late_call_gets_a_word(visitor):
    player = visitor()
    player.page.clock.install()
    player.open().play_robots(NEARLY, declare="manual", turn_seconds=60).draw("Discard pile")
    player.tap("9")
    player.sees("Do your cards follow?")
    player.page.clock.run_for(9000)
    expect(player.page.get_by_role("log")).to_contain_text("discards the 9")

    player.sees("Your turn!")
    player.press(player.button("Rami!"), force=True)
    player.sees("Your cards follow! Draw, discard that card, and tap Rami.")


def test_a_call_that_cannot_win_says_what_is_missing_and_the_turn_goes_on(visitor):
    player = having_drawn(visitor, deal("2 6 7", "1 11 14", face_up="15", stock="9"))
    player.tap("Rami!")
    player.tap("15")
    player.sees("For 5, 6, 7, you are missing the 5. Discard a card.")

    player.tap("15")
    player.holds("2 6 7")
    player.sees("Your turn!")
    player.press(player.button("Rami!"), force=True)
    player.sees("you are missing the 5. Your turn!")


def test_an_option_that_the_last_child_changed_is_in_view(visitor):
    player = visitor().open()
    player.page.get_by_text("More options").click()
    player.choose("Who spots a Rami?", "I do!")
    player.page.reload()
    expect(player.page.get_by_text("I do!")).to_be_visible()
