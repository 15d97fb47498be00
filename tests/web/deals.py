"""Scripted deals, written as briefly as a test needs."""

from service.game import LEVELS


def deal(*hands, face_up, stock="", level=1):
    """The cards that are not named go under the stock, in order."""
    hands, top = [hand.split() for hand in hands], stock.split()
    named = {face_up, *top, *(card for hand in hands for card in hand)}
    rest = [card for card in LEVELS[level].deck if card not in named]
    return {"hands": hands, "face_up": face_up, "stock": top + rest}


#: The leader wins by taking the 6 and discarding the 12.
QUICK_WIN = deal("4 5 12", "1 9 14", face_up="6", stock="15 11")
