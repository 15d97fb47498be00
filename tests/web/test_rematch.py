"""Asking for a rematch, saying yes, and saying no."""

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.deals import QUICK_WIN, QUICK_WIN_OF_THREE
from tests.web.screens import FOUR_HANDS
from tests.web.stand_ins import speech
from tests.web.visitor import ApiGuest, call


@pytest.fixture
def winner(visitor, noe):
    """A child on the result of a game against Noé. `rematch` is that game's route for one."""
    player = visitor().open()
    player.rematch = f"games/{noe.join(player.invite(QUICK_WIN))['id']}/rematch"
    player.win_quickly()
    player.sees("You win!")
    return player


def is_called_off(api, rematch):
    return wait_for(lambda: api("GET", f"games/{rematch['id']}")["result"])["reason"] == "cancelled"


def test_a_rematch_asks_on_any_screen_and_a_no_calls_it_off(winner, noe):
    winner.go("/").sees("More options")
    rematch = noe.api("POST", winner.rematch)

    winner.sees("A rematch is waiting for you!")
    winner.tap("Not now")

    assert is_called_off(noe.api, rematch)


def test_the_result_takes_a_no_and_then_offers_no_rematch(winner, noe):
    rematch = noe.api("POST", winner.rematch)
    winner.sees("Noé wants to play again.")

    winner.tap("No, thanks")

    winner.sees("The rematch is off.")
    expect(winner.page.locator(".rematch button")).to_have_count(0)
    assert is_called_off(noe.api, rematch)


def test_the_asker_is_told_of_a_no(winner, noe):
    winner.tap("Play again")
    winner.sees("Not yet")

    noe.api("DELETE", winner.rematch)

    winner.sees("The rematch is off.")
    winner.sees("Noé doesn\u2019t want to play again.")
    winner.tap("Back")
    winner.sees("You win!")


def test_a_rematch_that_is_over_is_not_offered(winner, noe):
    first = winner.game_id
    winner.tap("Play again")
    winner.sees("Not yet")
    noe.api("POST", f"games/{noe.api('POST', winner.rematch)['id']}/resign")
    winner.sees("Noé gave up.")

    with winner.page.expect_response(f"**/games/{winner.game_id}"):
        winner.go(f"/game/{first}")

    expect(winner.page.locator(".rematch")).to_be_empty()


def test_two_are_told_who_declined_and_one_tap_goes_on_with_their_entropy(visitor, noe):
    player, zoe = visitor().open(), ApiGuest(noe.url, "Zoé")
    link = player.invite(QUICK_WIN_OF_THREE, players=3)
    noe.join(link)
    path = f"games/{zoe.join(link)['id']}/rematch"
    player.win_quickly()
    player.tap("Play again")
    player.sees("Not yet")
    rematch = noe.api("POST", path)

    zoe.api("DELETE", path)
    player.sees("Zoé doesn\u2019t want to play again.")
    player.tap("Start with robots")

    expect(player.pile("Stock")).to_be_visible()
    player.api("POST", f"games/{rematch['id']}/resign")
    noe.api("POST", f"games/{rematch['id']}/resign")
    player.sees("Checked: your device helped to shuffle.")


def test_a_child_who_cannot_read_hears_each_step_from_the_invitation_to_a_rematch(visitor, noe):
    player = visitor()
    player.context.add_init_script(speech(ms_per_character=1))

    def hears(words):
        heard = "() => speechSynthesis.heard.join(' ')"
        wait_for(lambda: words in player.page.evaluate(heard), what=words)

    player.open().tap("Read aloud")
    link = player.invite(QUICK_WIN)
    hears(", ".join(link.rsplit("/", 1)[1]))
    hears("To start now with robots")
    game = noe.join(link)
    player.win_quickly()
    hears("To play again, tap the yellow button.")
    noe.api("POST", f"games/{game['id']}/rematch")
    hears("Noé wants to play again.")
    hears("To say no, tap the cross.")
    player.go("/")
    hears("A rematch is waiting for you!")


def test_four_long_names_leave_both_answers_to_a_rematch_on_a_small_screen(visitor):
    player = visitor(viewport={"width": 320, "height": 568}, locale="fr-FR").open()
    names = [
        f"{first} de La Rochefoucauld-Liancourt" for first in ("Anne", "Marie", "Jean", "Loup")
    ]
    player.api("PATCH", "players/me", name=names[0])
    setup = {"level": 2, "players": 4, "deals": [FOUR_HANDS], "options": {"points_to_win": 2}}
    game, guests = (
        player.api("POST", "games", **setup),
        [ApiGuest(player.url, n) for n in names[1:]],
    )
    for guest in guests:
        guest.join(f"/{game['invite_code']}")
    for guest in guests:
        guest.api("POST", f"games/{game['id']}/resign")
    for guest in guests:
        rematch = guest.api("POST", f"games/{game['id']}/rematch")

    for shown, words in ((game, "3 joueurs veulent rejouer."), (rematch, "Pas encore")):
        player.go(f"/game/{shown['id']}").sees(words)
        for answer in ("Rejoins la revanche\u00a0!", "Non merci"):
            expect(player.button(answer)).to_be_in_viewport(ratio=1)


def test_an_embedded_child_is_called_from_the_replay_and_can_say_no_at_the_table(visitor, live):
    key = live.portal("Embedder").made["key"]
    lea, tom = (call(live.url, key, "POST", "players", name=name) for name in ("Léa", "Tom"))
    setup = {"level": 1, "deals": [QUICK_WIN], "player_ids": [lea["id"], tom["id"]]}
    game = call(live.url, key, "POST", "games", **setup)
    player = visitor(locale="fr-FR").open(f"#token={lea['token']}&game={game['id']}")
    player.draw("Défausse")
    player.tap("12")
    player.tap("Revoir")
    expect(player.page.get_by_role("slider")).to_be_visible()

    rematch = call(live.url, tom["token"], "POST", f"games/{game['id']}/rematch")
    player.press(player.page.locator("#call a"))
    player.sees("Pas encore")
    player.tap("Non merci")

    player.sees("La revanche est annulée.")
    assert player.game_id == game["id"]
    assert call(live.url, key, "GET", f"games/{rematch['id']}")["result"]["reason"] == "cancelled"
