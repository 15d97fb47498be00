from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.deals import QUICK_WIN
from tests.web.stand_ins import speech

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
    cards = ["Your cards: 4, 5 and 12. On the pile: the 6.", "local"]
    wait_for(lambda: cards in player.page.evaluate("spoken"))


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
    hears(child, "My statistics")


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
