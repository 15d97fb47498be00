from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.deals import QUICK_WIN


def posts(player):
    """The last word of the path of each POST that this player's page makes from now on."""
    made = []
    player.page.on(
        "request", lambda sent: sent.method == "POST" and made.append(sent.url.rsplit("/", 1)[1])
    )
    return made


def test_a_double_tap_on_a_pile_does_not_throw_away_the_card_that_flies_from_it(visitor):
    player = visitor(reduced_motion="no-preference").open().play_robots(QUICK_WIN)
    made, stock = posts(player), player.pile("Stock")
    player.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) { animate.apply(this, how).pause(); };
    }""")
    player.double_tap(stock, between=lambda: player.holds("4 5 12 15"))
    # A slower second tap is a gesture of its own, and lands on the pile.
    player.press(stock, force=True)

    player.sees("You have your card.")
    assert "discard" not in made


def test_enter_held_down_draws_and_does_not_discard(visitor):
    player = visitor().open().play_robots(QUICK_WIN)
    made, keyboard = posts(player), player.page.keyboard
    keyboard.down("Enter")
    expect(player.button("15")).to_be_focused()
    wait_for(lambda: player.page.evaluate("performance.now() - lastTap.timeStamp > 400"))
    keyboard.down("Enter")
    keyboard.up("Enter")

    keyboard.press("ArrowLeft")
    keyboard.press("Enter")
    player.holds("4 5 15")
    assert made.count("discard") == 1


def test_play_cannot_be_tapped_again_while_the_game_is_being_fetched(visitor):
    player, held = visitor().open(), []
    made, box = posts(player), player.button("Play").bounding_box()
    player.page.route("**/v1/games/*", lambda route: held.append(route), times=1)
    player.tap("Play")
    player.sees("This is slow.")

    player.page.mouse.click(box["x"] + 20, player.page.locator(".big").bounding_box()["y"] + 20)
    held[0].continue_()
    player.sees("Your turn!")
    assert made.count("games") == 1


def test_a_double_tap_does_not_undo_what_its_first_half_did(visitor):
    player = visitor().open().play_robots(QUICK_WIN, declare="manual")
    player.double_tap(player.button("Give up"), apart=0.9)
    player.answer("Keep playing")

    player.draw("Discard pile")
    expect(player.button("Rami!")).to_be_enabled()
    player.double_tap(player.button("Rami!"))
    player.tap("12")
    player.sees("You win!")


def test_a_slow_second_tap_on_play_again_does_not_call_the_rematch_off(visitor, noe):
    player = visitor().open()
    noe.join(player.invite(QUICK_WIN))
    player.win_quickly()
    player.sees("You win!")

    def leave_is_under_the_finger():
        # Where it falls by itself depends on the phone's height.
        player.button("Leave the table").evaluate(
            """(leave) => {
                Object.assign(leave.style, { position: "fixed", inset: 0, height: "100%" });
                leave.addEventListener("click", () => (window.hasLeft = true));
            }"""
        )

    player.double_tap(player.button("Play again"), leave_is_under_the_finger, apart=0.7)

    assert player.page.evaluate("lastTap.target.textContent") == "Leave the table"
    assert not player.page.evaluate("window.hasLeft")
