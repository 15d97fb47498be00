"""The page's runs, and what it says of them, held to the server's. One run of `node` does all."""

import random
import re
from itertools import chain, combinations, pairwise

import pytest

from service.game import LEVELS, in_order, winning_hands
from service.game.runs import stray_cards, winning_layout
from tests.web.in_node import in_node

JUDGE = """
    const runs = await load("game/runs.js");
    const { whatIsMissing, whyKeep } = await load("game/wrong-call.js");
    const { rowsOf } = await load("ui/rows.js");
    const { default: t } = await load("text/en/table.js");
    return given.map(([level, hand]) => {
        const [groups, near] = [runs.groupsOf(level, hand), runs.nearestWin(level, hand)];
        const wins = runs.winningDiscards(level, hand);
        const kept = wins.length ? hand.filter((card) => !wins.includes(card)) : [];
        return {
            ...near, groups, wins,
            rows: rowsOf(groups).map((row) => row.flat()),
            lacks: near.missing.length ? whatIsMissing(level, hand, t) : null,
            keeps: Object.fromEntries(kept.map((card) => [card, whyKeep(hand, card, wins[0], t)])),
        };
    });
"""

TRAYS = {
    (2, "0 C 3 4 5"): "0 | C 3 4 5",
    (3, "0 C 3 4 10 11 12 13"): "0 | C 3 4 | 10 11 12 13",
    (3, "0 1 2 C 3 4 5 20"): "0 1 2 | C 3 4 5 | 20",
    (1, "4 5 6 7"): "4 5 6 7",
    (3, "1 5 6 7 8 9 10 20"): "1 | 5 6 7 8 9 10 | 20",
}
LACKS = {
    (3, "4 5 6 7 8 20 21"): "From 4 to 8 is too long for one run."
    " For 19, 20, 21, you are missing the 19.",
    (2, "4 5 9 10"): "You need a run of 4. For 2, 3, 4, 5, you are missing the 2 and the 3.",
    (1, "1 8 14"): "You need a run of 3. For 1, 2, 3, you are missing the 2 and the 3.",
    (2, "C 7 8 9"): "The Chameleon is only a 1 or a 2. For 6, 7, 8, 9, you are missing the 6.",
}


def hands_of(level):
    """All of level 1's. Of the others: wins, hands a card or two from one, and low cards."""
    deck, size, chance = level.deck, level.hand_size, random.Random(level.number)
    if level.number == 1:
        return [*combinations(deck, size), *combinations(deck, size + 1)]
    wins, hands = list(winning_hands(level)), []
    for _ in range(500):
        kept = chance.sample(in_order(chance.choice(wins)), size - chance.choice([0, 1, 2]))
        others = [card for card in deck if card not in kept]
        hands += [
            kept + chance.sample(others, size + chance.choice([0, 1]) - len(kept)),
            ["C", *chance.sample(deck[: size + 5], size - chance.choice([0, 1]))],
        ]
    return hands


@pytest.fixture(scope="module")
def judged():
    cases = [(number, hand) for number, level in LEVELS.items() for hand in hands_of(level)]
    cases += [(level, hand.split()) for level, hand in [*TRAYS, *LACKS]]
    answers = in_node(JUDGE, cases)
    return [(LEVELS[n], list(hand), page) for (n, hand), page in zip(cases, answers, strict=True)]


def of(judged, level, hand):
    return next(page for at, held, page in judged if (at.number, held) == (level, hand.split()))


def less(hand, card):
    return [held for held in hand if held != card]


def is_run(cards):
    def follows(wild):
        return all(b == a + 1 for a, b in pairwise(wild if c == "C" else int(c) for c in cards))

    return follows(1) or follows(2)


def test_the_page_and_the_server_agree_on_what_wins_and_on_which_cards_are_spare(judged):
    assert len(judged) > 4000
    for level, hand, page in judged:
        assert page["wins"] == [card for card in hand if winning_layout(level, less(hand, card))]
        strays = stray_cards(level, hand)
        assert len(page["spare"]) == len(strays)
        # Seven in a row can be laid down in two ways, so at level 3 a tie may fall either way.
        assert in_order(page["spare"]) == strays or level.number == 3
        assert winning_layout(level, {*hand, *page["missing"]} - {*page["spare"]})


def test_trays_hold_only_cards_that_follow_and_never_hide_a_win(judged):
    for level, hand, page in judged:
        groups = page["groups"]
        assert sorted(chain(*groups)) == sorted(hand)
        assert all(map(is_run, groups)), groups
        if page["missing"]:
            assert not any(is_run([a[-1], b[0]]) for a, b in pairwise(groups) if "C" not in a + b)
        else:
            longest = sorted(map(len, groups))[-len(level.runs) :]
            assert all(got >= needed for got, needed in zip(longest, level.runs, strict=True))


def test_rows_keep_the_hand_in_order_and_fit_a_phone(judged):
    for _, _, page in judged:
        assert [*chain(*page["rows"])] == [*chain(*page["groups"])]
        assert max(map(len, page["rows"])) <= 6


def test_what_is_said_to_be_missing_is_missing_and_would_make_a_run(judged):
    for level, hand, page in judged:
        if not page["lacks"]:
            continue
        words = page["lacks"].replace("Chameleon", "C")
        run, lacked = re.search(r"For (.*), you are missing (.*)\.", words).groups()
        run = run.split(", ")
        assert is_run(run)
        assert len(run) in level.runs
        assert re.findall(r"the (\w+)", lacked) == [card for card in run if card not in hand] != []
        if too_long := re.match(r"From (\d+) to (\d+)", words):
            numbers = range(int(too_long[1]), int(too_long[2]) + 1)
            assert {*map(str, numbers)} <= {*hand}
            assert len(numbers) > max(level.runs)


def test_after_the_wrong_discard_the_card_that_is_named_wins_and_a_hole_is_a_hole(judged):
    for level, hand, page in judged:
        for card, words in page["keeps"].items():
            named = re.search(r"Tap the (\w+)!", words.replace("Chameleon", "C"))[1]
            assert winning_layout(level, less(hand, named))
            if hole := re.match(r"Without the (\d+), .* between (\d+) and (\d+)", words):
                assert [int(n) - int(card) for n in hole.groups()] == [0, -1, 1]
                assert {*hole.groups()} <= {*hand}
    hole = "Without the 5, there is a hole between 4 and 6. Tap the 4!"
    assert of(judged, 1, "4 5 6 7")["keeps"]["5"] == hole


def test_some_hands_that_are_easy_to_get_wrong(judged):
    trays = {case: " | ".join(map(" ".join, of(judged, *case)["groups"])) for case in TRAYS}
    assert trays == TRAYS
    assert {case: of(judged, *case)["lacks"] for case in LACKS} == LACKS
