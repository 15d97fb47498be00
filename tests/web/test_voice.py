from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.deals import QUICK_WIN, QUICK_WIN_OF_THREE
from tests.web.stand_ins import speech
from tests.web.visitor import ApiGuest

# A machine without a screen has no voices either, so these stand in for the browser's.
VOICES = """
    window.spoken = [];
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    speechSynthesis.getVoices = () => [
        { name: "remote", lang: "en-GB", localService: false, default: true },
        { name: "french", lang: "fr-FR", localService: true, default: false },
        { name: "local", lang: "en-US", localService: true, default: false },
    ];
    speechSynthesis.speak = (line) => {
        if (line.text) spoken.push([line.text, line.voice.name]);
        line.onend?.();
    };
"""


def test_the_chameleon_says_its_lines_and_the_numbers_aloud_once_switched_on(visitor):
    player = visitor()
    player.context.add_init_script(VOICES)
    player.open().play_robots(QUICK_WIN)
    assert player.page.evaluate("spoken") == []

    player.tap("Read aloud")
    player.press(player.button("12"), force=True)
    player.win_quickly()
    player.sees("You win!")
    assert player.page.evaluate("spoken") == [
        [line, "local"]
        for line in (
            "Your turn! Take a card from a pile.",
            "12",
            "First take a card from one of the piles.",
            "You take the 6.",
            "Ooh! Discard the right card and it\u2019s Rami!",
            "You discard the 12.",
            "Rami! You win! 4, 5, 6.",
            "To play again, tap the yellow button.",
        )
    ]

    player.go("/").play_robots(QUICK_WIN)
    expect(player.button("Read aloud")).to_have_attribute("aria-pressed", "true")
    cards = [["Your cards: 4, 5 and 12.", "local"], ["On the pile: the 6.", "local"]]
    wait_for(lambda: player.page.evaluate("spoken")[-3:-1] == cards)


SAY_A_NAME = """async (voices) => {
    const some = speechSynthesis.getVoices().slice(0, voices);
    speechSynthesis.getVoices = () => some;
    const { isolated } = await import("./web/ui/players.js");
    (await import("./web/ui/voice.js")).say(`Well done, ${isolated("Noé")}!`);
    return spoken.at(-1);
}"""


def test_only_a_voice_on_the_device_is_given_a_childs_name(visitor):
    player = visitor()
    player.context.add_init_script(VOICES)
    player.open().play_robots(QUICK_WIN).tap("Read aloud")

    assert player.page.evaluate(SAY_A_NAME, 3) == ["Well done, Noé!", "local"]
    assert player.page.evaluate(SAY_A_NAME, 2) == ["Well done, someone!", "remote"]


def hears(child, words):
    heard = "speechSynthesis.heard.join(' ')"
    wait_for(lambda: words in child.page.evaluate(heard), what=words)


def test_a_child_who_cannot_read_is_told_what_each_screen_is_for(visitor):
    child = visitor()
    child.context.add_init_script(speech(ms_per_character=1))
    child.open().tap("Read aloud")
    hears(child, "To play, tap the big button")
    expect(child.page.locator(".strength .icon-star")).to_have_count(1 + 2 + 3)
    child.choose("Against robots", "Hard")
    hears(child, "Against robots. Hard")
    child.tap("How to play")
    hears(child, "Make a run. Collect numbers that follow each other.")
    child.answer("Close")

    child.play_robots(QUICK_WIN)
    hears(child, "You need a run of 3.")
    child.tap("Give up")
    hears(child, "Give up: the red button. Keep playing: the other one.")
    expect(child.page.locator("dialog .buttons .icon")).to_have_count(2)

    child.go("/game/" + "0" * len(child.game_id))
    hears(child, "We can\u2019t find this game.")
    child.go("/stats")
    hears(child, "Finish a game")
    child.go("/tables")
    hears(child, "the big button with the lightning")


def listening(visitor, **context):
    child = visitor(**context)
    child.context.add_init_script(speech(ms_per_character=1))
    child.context.add_init_script('localStorage["rami:/:voice"] = true')
    return child


def all_heard(child):
    return child.page.evaluate("speechSynthesis.heard.join(' ')")


def test_a_card_that_has_left_the_pile_before_the_voice_came_to_it_is_not_said(visitor, noe):
    child = listening(visitor)
    game = noe.api("POST", "games", level=1, deals=[QUICK_WIN], options={"turn_seconds": 0})
    # The voice waits for the first tap, as it would for a long sentence to end.
    child.open(f"#/join/{game['invite_code']}").holds("1 9 14")
    noe.api("POST", f"games/{game['id']}/draw", pile="discard")
    noe.api("POST", f"games/{game['id']}/discard", card="4")
    expect(child.pile("Stock")).to_be_enabled()

    child.page.locator("h1").click()

    hears(child, "Your turn!")
    assert "Your cards: 1, 9 and 14. Noé discards the 4." in all_heard(child)
    assert "the 6" not in all_heard(child)


def test_after_a_reload_a_discard_that_waits_for_its_call_is_all_that_is_said(visitor):
    child = listening(visitor).open().play_robots(QUICK_WIN, declare="manual")
    child.win_quickly()
    child.sees("Then tap Rami!")

    child.page.reload()
    child.page.locator("h1").click()

    hears(child, "red button")
    assert all_heard(child) == "Do your cards follow? Then tap Rami! It\u2019s the red button."


def test_a_waiting_room_says_who_has_come_and_a_replay_says_its_moves(visitor, noe):
    child = listening(visitor).open()
    link = child.invite(QUICK_WIN_OF_THREE, players=3)
    noe.join(link)
    hears(child, "Noé is here.")

    ApiGuest(noe.url, "Zoé").join(link)
    child.win_quickly()
    child.tap("Replay")
    hears(child, "Round 1")


def test_a_french_voice_is_not_given_the_servers_english(visitor):
    child = listening(visitor, locale="fr-FR").open()
    child.fix_the_deal(QUICK_WIN, points_to_win=0)

    child.tap("Jouer")

    child.sees("points_to_win")
    hears(child, "Quelque chose n\u2019a pas marché.")
    assert "points_to_win" not in all_heard(child)


def test_a_tournament_is_said_from_the_entrance_to_the_podium(visitor, noe):
    child, zoe = listening(visitor), ApiGuest(noe.url, "Zoé")
    made = noe.api("POST", "tournaments", level=1)
    zoe.api("POST", "tournaments/join", code=made["invite_code"])
    child.page.goto(f"{child.url}/#/join/{made['invite_code']}")
    child.answer("Let\u2019s go!")
    hears(child, "Stay here")

    noe.api("POST", f"tournaments/{made['id']}/start")
    zoe.api("POST", f"games/{child.game_id}/ready")
    hears(child, "Your cards")
    zoe.api("POST", f"games/{child.game_id}/resign")

    hears(child, "You win! Zoé gave up.")
    hears(child, "This game earns you a point.")
    hears(child, "You win the tournament!")
    wait_for(lambda: child.api("GET", "players/me/stats")["wins"])
    child.go("/stats")
    hears(child, "Game won: 1")


def test_in_an_outage_the_voice_says_so_and_does_not_hurry_the_child(visitor):
    child = visitor()
    child.context.add_init_script(speech(ms_per_character=1))
    child.page.clock.install()
    child.open().tap("Read aloud")
    child.play_robots(QUICK_WIN, turn_seconds=60).context.set_offline(True)
    hears(child, "Connection lost.")

    child.page.clock.fast_forward(60_000)
    expect(child.page.locator(".countdown.hurry")).to_be_visible()
    child.page.clock.run_for(2000)
    assert "nearly up" not in str(child.page.evaluate("speechSynthesis.heard"))
