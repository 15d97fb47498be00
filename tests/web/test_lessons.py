"""What the page says about numbers, held against the judge on hands of every level."""

import json
import random
import re

from msgspec.structs import asdict

from service.coach.judge import judge_discard, judge_draw
from service.game import LEVELS, in_order, winning_hands

MOMENTS = """async (turns) => {
    const { momentsToShow } = await import("./web/coach/moments.js");
    const { numberLine } = await import("./web/coach/number-line.js");
    const moments = JSON.parse(turns).map(({ level, hand, face_up, discard, item }) => {
        const log = [
            ["created", { level, players: 2 }],
            ["dealt", { round: 1, hands: [hand], face_up, next: { seat: 0 } }],
            ["drew", { seat: 0, pile: "discard", card: face_up }],
            ["discarded", { seat: 0, card: discard }],
        ].map(([type, data], place) => ({ type, data, version: place + 1 }));
        const [moment] = momentsToShow([item], log, 0);
        if (!moment) return null;
        const stops = [...numberLine(moment, level).querySelectorAll(".stop:has([data-card])")];
        const line = stops.map((it) => [+it.lastChild.textContent, it.firstChild.dataset.card]);
        return { ...moment, line };
    });
    return JSON.stringify(moments);
}"""

#: Each sentence, with where it puts the neighbours of its first number.
ORDER = {
    "next": (r"(\d+) comes just after the (\d+)", [-1]),
    "previous": (r"(\d+) comes just before the (\d+)", [1]),
    "between": (r"(\d+) goes between the (\d+) and the (\d+)", [-1, 1]),
}


def judged_turns(level):
    """Hands that are a card or two from a win, as most that have a verdict are."""
    chance, wins = random.Random(level.number), [in_order(win) for win in winning_hands(level)]
    for _ in range(250):
        kept = chance.sample(chance.choice(wins), level.hand_size - chance.randrange(3))
        others = [card for card in level.deck if card not in kept]
        cards = [*kept, *chance.sample(others, level.hand_size + 1 - len(kept))]
        face_up, discard = chance.choice(cards), chance.choice(cards)
        hand = in_order(set(cards) - {face_up})
        turn = {"level": level.number, "hand": hand, "face_up": face_up, "discard": discard}
        for version, step, lesson in [
            (3, "draw", judge_draw(level, hand, face_up, "discard")),
            (3, "draw", judge_draw(level, hand, face_up, "stock")),
            (4, "discard", judge_discard(level, in_order(cards), face_up, discard, won=True)),
        ]:
            if lesson:
                yield turn | {"item": asdict(lesson) | {"version": version, "step": step}}


def test_every_sentence_and_number_line_is_true_and_says_what_the_judge_saw(visitor):
    turns = [turn for level in LEVELS.values() for turn in judged_turns(level)]
    # As text, which crosses to the browser and back far faster than objects do.
    moments = json.loads(visitor().open().page.evaluate(MOMENTS, json.dumps(turns)))

    assert len({moment["verdict"] for moment in moments if moment}) == 5
    for turn, moment in zip(turns, moments, strict=True):
        item = turn["item"]
        if moment is None:
            assert len(item["cards"]) == 1, turn
            continue
        line = dict(moment["line"])
        assert set(line.values()) <= {*turn["hand"], turn["face_up"]}, turn
        assert all(card == str(n) or (card == "C" and n in (1, 2)) for n, card in line.items())
        for skill, (sentence, steps) in ORDER.items():
            said = re.search(sentence, moment["why"])
            if said:
                number, *neighbours = map(int, said.groups())
                assert neighbours == [number + step for step in steps], turn
                assert set(neighbours) <= set(line), turn
            if item["verdict"] != "useless_card":
                assert bool(said) == (skill in item["skills"]), (turn, moment)
                assert not said or line[number] == moment["card"], turn
            elif said:
                assert skill in item["skills"], (turn, moment)
                assert str(number) not in turn["hand"], (turn, moment)
