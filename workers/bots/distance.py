"""How far a hand is from winning, and which cards bring it nearer."""

from service.game import Level
from workers.bots.masks import Mask, each, winning_masks


def nearest_wins(level: Level, hand: Mask) -> list[Mask]:
    """The winning hands from which the fewest cards are missing."""
    wins = winning_masks(level)
    held = [(win & hand).bit_count() for win in wins]
    most = max(held)
    return [win for win, count in zip(wins, held, strict=True) if count == most]


def helps(level: Level, hand: Mask, card: Mask) -> bool:
    return any(win & card for win in nearest_wins(level, hand))


def spare_cards(level: Level, hand: Mask) -> dict[Mask, Mask]:
    """Each card that can go without setting the hand back, with the cards that would then help."""
    nearest = nearest_wins(level, hand)
    spare = {}
    for card in each(hand):
        wanted = 0
        for win in nearest:
            if not win & card:
                wanted |= win
        if wanted:
            spare[card] = wanted & ~hand
    return spare
