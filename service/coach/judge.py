"""From what a seat could see and what it did, to a verdict.

A false reproach is worse than a missed one. So a move is blamed only if it plainly costs the hand
something, and every choice among equally near hands is left alone as a matter of tactics.
"""

from typing import Literal

from msgspec import Struct

from service.bots.distance import Nearest, goal_of
from service.bots.masks import bit_of, card_of, each, mask_of
from service.coach.skills import Fit, fit_of
from service.game import CHAMELEON, SKILLS, Card, Cards, Game, Level, Pile, Skill, in_order, without
from service.game.cards import looks_like, numbers_of

Verdict = Literal["good", "missed_card", "broke_run", "useless_card", "missed_win"]


class Lesson(Struct, frozen=True):
    verdict: Verdict
    #: The cards that it is about.
    cards: Cards
    skills: tuple[Skill, ...]
    #: The pile to draw from, or the card to discard, instead.
    better: Pile | Card | None = None


class Hint(Struct, frozen=True):
    """A pile to draw from or a card to discard, and the run that is the reason for it."""

    pile: Pile | None
    card: Card | None
    cards: Cards
    skills: tuple[Skill, ...]


def judge_draw(level: Level, hand: Cards, face_up: Card, pile: Pile) -> Lesson | None:
    nearest = _nearest(level, hand)
    if not bit_of(face_up) & nearest.outs:
        is_useless = pile == "discard" and nearest.missing and _is_stray(level, hand, face_up)
        return (
            Lesson("useless_card", *_decoy(level, hand, face_up), "stock") if is_useless else None
        )
    fit = fit_of(level, hand, face_up)
    if pile == "discard":
        return Lesson("good", *fit)
    if nearest.missing == 1:
        return Lesson("missed_win", *fit, "discard")
    return Lesson("missed_card", *fit, "discard") if fit.skills else None


def judge_discard(level: Level, hand: Cards, drawn: Card, card: Card, won: bool) -> Lesson | None:
    """`hand` holds the card drawn. A hand that is whole has not `won` until Rami is called."""
    goal, held, before = goal_of(level), mask_of(hand), without(hand, drawn)
    missing = goal.missing(held)
    if goal.missing(held & ~bit_of(card)) > missing:
        verdict: Verdict = "broke_run" if missing else "missed_win"
        better = _best_discard(level, hand, drawn)
        return Lesson(verdict, *fit_of(level, without(hand, better), card), better)
    if _helps(level, before, drawn):
        fit = fit_of(level, without(hand, card), drawn)
    elif missing:
        return None
    else:
        fit = Fit(without(hand, card), ())
    return Lesson("good" if missing or won else "missed_win", *fit)


def hint_for(game: Game, seat: int) -> Hint | None:
    """The hint that this seat has asked for, until it makes its move."""
    turn, round = game.turn, game.round
    if not (turn and turn.hinted and turn.seat == seat):
        return None
    if turn.drawn:
        return hint_for_discard(game.level, round.hands[seat], turn.drawn)
    return hint_for_draw(game.level, round.hands[seat], round.discard_pile[-1])


def hint_for_draw(level: Level, hand: Cards, face_up: Card) -> Hint:
    if _helps(level, hand, face_up):
        return Hint("discard", None, *fit_of(level, hand, face_up))
    return Hint("stock", None, _longest_run(level, hand), ())


def hint_for_discard(level: Level, hand: Cards, drawn: Card) -> Hint:
    card = _best_discard(level, hand, drawn)
    kept = without(hand, card)
    if _helps(level, without(hand, drawn), drawn):
        return Hint(None, card, *fit_of(level, kept, drawn))
    return Hint(None, card, _longest_run(level, kept), ())


def _nearest(level: Level, hand: Cards) -> Nearest:
    return goal_of(level).nearest(mask_of(hand))


def _helps(level: Level, hand: Cards, card: Card) -> bool:
    return bool(bit_of(card) & _nearest(level, hand).outs)


def _is_stray(level: Level, hand: Cards, card: Card) -> bool:
    """Next to no card held, and in no run that is as good as the hand's best."""
    held = {number for other in hand for number in numbers_of(other)}
    is_next_to_one = any(held & {number - 1, number + 1} for number in numbers_of(card))
    return not is_next_to_one and fit_of(level, hand, card).cards == (card,)


def _decoy(level: Level, hand: Cards, taken: Card) -> Fit:
    """A useless card, with the runs that it would have fitted had it been what it looks like."""
    if taken == CHAMELEON:
        return Fit((*_longest_run(level, hand), taken), ("chameleon",))
    outs = map(card_of, each(_nearest(level, hand).outs))
    fits = [fit_of(level, hand, out) for out in outs if looks_like(taken, out)]
    cards = {card for fit in fits if fit.skills for card in fit.cards if card in hand}
    skills = tuple(skill for skill in SKILLS if any(skill in fit.skills for fit in fits))
    return Fit(in_order({taken, *cards}), skills)


def _longest_run(level: Level, hand: Cards) -> Cards:
    """Empty if no two cards go together."""
    longest = max((fit_of(level, hand, card).cards for card in hand), key=len)
    return longest if len(longest) > 1 else ()


def _best_discard(level: Level, hand: Cards, drawn: Card) -> Card:
    """Of those that cost nothing, the one that a child would call the odd one out."""
    best = [card_of(bit) for bit in goal_of(level).best_discards(mask_of(hand))]
    return min(best[::-1], key=lambda card: (len(fit_of(level, hand, card).cards), card != drawn))
