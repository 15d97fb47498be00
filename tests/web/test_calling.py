"""Games in which the child has to spot a Rami and call it."""

import pytest
from playwright.sync_api import expect

from tests.deals import deal

OTHER_HAND = {1: "1 11 14", 2: "0 22 24 26", 3: "0 22 24 26 28 30 18"}


def call_wrongly(visitor, hand, takes, discards, level=1):
    player = visitor().open()
    player.choose("Level", f"Level {level}")
    player.play_robots(deal(hand, OTHER_HAND[level], face_up=takes, level=level), declare="manual")
    player.draw("Discard pile")
    player.tap("Rami!")
    player.tap(discards)
    return player


def test_after_a_slip_of_the_finger_the_card_that_the_hint_names_wins(visitor):
    player = call_wrongly(visitor, "C 3 12", takes="4", discards="4")
    player.sees("Nearly: the 12 doesn\u2019t follow yet. You need a run of 3. Tap the 12!")
    expect(player.page.locator(".stray")).to_have_text(["12"])

    player.tap("12")
    player.sees("You win!")


@pytest.mark.parametrize(
    ("level", "hand", "stray", "rule"),
    [
        (1, "4 6 7", "4", "You need a run of 3."),
        (2, "C 7 8 9", "Chameleon", "The Chameleon is only a 1 or a 2."),
        (3, "1 2 3 4 5 9 10", "5", "You need a run of 3 and a run of 4."),
    ],
)
def test_a_call_that_cannot_win_names_the_stray_and_the_rule_and_the_turn_goes_on(
    visitor, level, hand, stray, rule
):
    player = call_wrongly(visitor, hand, takes="15", discards="15", level=level)
    player.sees(f"the {stray} doesn\u2019t follow yet. {rule}")

    player.tap(stray)
    expect(player.page.get_by_role("log")).to_contain_text(f"discards the {stray}")
