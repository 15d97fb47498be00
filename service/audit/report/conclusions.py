"""What a tally says about the deals: each test, and how much the tests could have noticed."""

import math
from dataclasses import dataclass
from fractions import Fraction

from service.audit.report.binomial import Share
from service.audit.report.tally import Holder, Side, Tally
from service.game import LEVELS, Card

#: How often honest deals may be flagged, by all the tests together. Each kind gets a part.
FALSE_ALARMS = 0.01
RISK_FOR_BOTS = 0.6 * FALSE_ALARMS
RISK_FOR_SEATS = 0.2 * FALSE_ALARMS
RISK_FOR_CARDS = 0.2 * FALSE_ALARMS

#: The report says how many games it takes to notice one rigged deal in each of these. With too few
#: for even the first, it does not call the deals fair.
ONE_RIGGED_IN = (2, 5, 10, 50)

_DECKS = {len(level.deck): level.deck for level in LEVELS.values()}


@dataclass(frozen=True)
class Conclusions:
    #: Those with a shuffled deal.
    games: int
    #: The bots first, then each seat.
    luck: dict[Side, Share]
    #: By the deck's size and who was dealt the card.
    cards: dict[tuple[int, Holder], dict[Card, Share]]
    lucky: list[Side]
    uneven: list[tuple[int, Holder, Card]]
    #: For each of `ONE_RIGGED_IN`, the games like these that it takes. Empty if none was shuffled.
    games_needed: dict[int, int]
    enough_games: bool

    @property
    def flagged(self) -> bool:
        return bool(self.lucky or self.uneven)


def conclude(tally: Tally) -> Conclusions:
    luck, cards = _luck(tally), _cards(tally)
    lucky = [side for side, share in luck.items() if share.too_many]
    uneven = [
        (*dealt_to, card)
        for dealt_to, shares in cards.items()
        for card, share in shares.items()
        if share.too_many or share.too_few
    ]
    needed = _games_needed(next(iter(luck.values())), tally.shuffled) if luck else {}
    enough = bool(needed) and tally.shuffled >= needed[ONE_RIGGED_IN[0]]
    return Conclusions(tally.shuffled, luck, cards, lucky, uneven, needed, enough)


def _luck(tally: Tally) -> dict[Side, Share]:
    sides = {deal.side for deal in tally.luck}
    seats = sorted(side for side in sides if side != "bots")
    risks: dict[Side, float] = {"bots": RISK_FOR_BOTS} if "bots" in sides else {}
    risks |= {seat: RISK_FOR_SEATS / len(seats) for seat in seats}
    shares = {}
    for side, risk in risks.items():
        deals = [(deal, count) for deal, count in tally.luck.items() if deal.side == side]
        hits = sum(count for deal, count in deals if deal.won_as_dealt)
        chances = ((Fraction(deal.rotations_won, deal.rotations), count) for deal, count in deals)
        shares[side] = Share.of(hits, chances, risk)
    return shares


def _cards(tally: Tally) -> dict[tuple[int, Holder], dict[Card, Share]]:
    chances: dict[tuple[int, Holder], list[tuple[Fraction, int]]] = {}
    for (deck, holder, held), deals in sorted(tally.shares.items()):
        chances.setdefault((deck, holder), []).append((Fraction(held, deck), deals))
    # Each card is tested twice: for coming too often, and too seldom.
    tests = 2 * sum(deck for deck, _ in chances)
    return {
        (deck, holder): {
            card: Share.of(tally.cards[deck, holder, card], each, RISK_FOR_CARDS / tests)
            for card in _DECKS[deck]
        }
        for (deck, holder), each in chances.items()
    }


def _games_needed(share: Share, games: int) -> dict[int, int]:
    return {
        one_in: _rounded_up(share.trials_to_notice(1 / one_in) * games / share.trials)
        for one_in in ONE_RIGGED_IN
    }


def _rounded_up(games: float) -> int:
    """To two figures, since it is an estimate."""
    step: int = 10 ** max(0, len(str(int(games))) - 2)
    return math.ceil(games / step) * step
