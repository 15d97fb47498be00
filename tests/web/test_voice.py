from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.deals import QUICK_WIN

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
            "Rami! You win! 4, 5, 6.",
        )
    ]

    player.go("/").play_robots(QUICK_WIN)
    expect(player.button("Read aloud")).to_have_attribute("aria-pressed", "true")
    wait_for(lambda: ["Your cards: 4, 5 and 12.", "local"] in player.page.evaluate("spoken"))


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
