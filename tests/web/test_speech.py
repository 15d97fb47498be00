"""The voice's queue and its choice of voice, under `node`."""

import pytest

from tests.web.in_node import in_node
from tests.web.stand_ins import SYNTHESIS

STORIES = """
    const { mock } = await import("node:test");
    const { createSpeech, CHATTER, PROMPT, NEWS } = await load("ui/speech.js");
    mock.timers.enable({ apis: ["setTimeout"] });
    const wait = (ms) => Array.from({ length: ms / 25 }, () => mock.timers.tick(25));

    function story(tell, { isSafari, isTapped = true } = {}) {
        const browser = { msPerCharacter: 75, isSafari, isTapped: () => isTapped };
        const synthesis = standInSynthesis(browser);
        const speech = createSpeech(synthesis, (text) => ({ text }));
        const tap = () => ((isTapped = true), speech.allow());
        if (isTapped) tap();
        tell({ ...speech, tap, synthesis });
        wait(30_000);
        return synthesis.heard;
    }

    const afterAReload = ({ add, tap }) => {
        add("Bip scores", NEWS);
        add("Your turn", PROMPT);
        wait(60_000);
        tap();
    };
    return {
        flood: story(({ add }) => {
            for (const round of [1, 2, 3]) {
                for (const card of [1, 2, 3, 4, 5]) add(`Bip discards ${card}`, CHATTER), wait(100);
                add(`Result ${round}`, NEWS);
                add(`Hand ${round}`, PROMPT);
            }
        }),
        chatter: story(({ add }) => ["one", "two", "three"].forEach((n) => add(n, CHATTER))),
        hushed: story(({ add, drop }) => {
            add("Last chance", NEWS);
            add("Your turn", PROMPT);
            wait(100);
            drop(({ importance }) => importance < NEWS);
            add("7", PROMPT);
        }),
        chrome: story(afterAReload, { isTapped: false }),
        safari: story(afterAReload, { isTapped: false, isSafari: true }),
        lostEnd: story(({ add, synthesis }) => {
            const { speak } = synthesis;
            synthesis.speak = () => (synthesis.speak = speak);
            add("Swallowed", PROMPT);
            add("You win", NEWS);
        }),
    };
"""


@pytest.fixture(scope="module")
def heard():
    return in_node(SYNTHESIS + STORIES)


def test_a_slow_voice_drops_chatter_and_never_a_result_or_a_hand(heard):
    assert heard["flood"] == [f"{what} {n}" for n in (1, 2, 3) for what in ("Result", "Hand")]


def test_chatter_that_waits_gives_way_to_the_latest(heard):
    assert heard["chatter"] == ["one", "three"]


def test_a_childs_tap_cuts_prompts_short_but_not_news(heard):
    assert heard["hushed"] == ["Last chance", "7"]


@pytest.mark.parametrize("browser", ["chrome", "safari"])
def test_after_a_reload_lines_wait_for_the_first_tap(heard, browser):
    assert heard[browser] == ["Bip scores", "Your turn"]


def test_a_line_that_the_browser_never_ends_does_not_silence_the_rest(heard):
    assert heard["lostEnd"] == ["You win"]


def voice(uri, lang, local=True, default=True):
    return {"voiceURI": uri, "lang": lang, "localService": local, "default": default}


def test_the_voice_is_an_ordinary_one_in_the_pages_language_and_on_the_device_if_it_can_be():
    safari = [
        voice("com.apple.eloquence.fr-FR.Grandma", "fr-FR"),
        voice("com.apple.speech.synthesis.voice.Bahh", "fr-FR"),
        voice("com.apple.voice.compact.fr-CA.Amelie", "fr-CA"),
        voice("com.apple.voice.compact.fr-FR.Thomas", "fr-FR"),
    ]
    android = [voice(tag, tag, default=False) for tag in ("fry_NL", "fr_CA", "fr_FR_#Latn")]
    chrome = [voice("Google", "fr-FR", local=False), voice("Hortense", "fr-BE", default=False)]
    choose = """
        const { bestVoice, tagOf } = await load("ui/best-voice.js");
        return given.map((voices) => bestVoice(voices, "fr", ["fr-FR"]))
            .map((voice) => voice && [voice.voiceURI.split(".").at(-1), tagOf(voice)]);
    """
    assert in_node(choose, [safari, android, chrome, android[:1]]) == [
        ["Thomas", "fr-FR"],
        ["fr_FR_#Latn", "fr-FR"],
        ["Hortense", "fr-BE"],
        None,
    ]
