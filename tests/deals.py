"""Scripted deals for tests."""

from service.game import LEVELS


def deal(*hands, face_up, stock="", level=1):
    """`deal("4 6 9", "5 8 C", face_up="15", stock="1 10")`. The other cards follow in the stock."""
    hands, top = [hand.split() for hand in hands], stock.split()
    used = {face_up, *top, *(card for hand in hands for card in hand)}
    rest = [card for card in LEVELS[level].deck if card not in used]
    return {"hands": hands, "face_up": face_up, "stock": top + rest}


#: Seat 0 wins by drawing 5 from the stock and discarding 9.
QUICK_WIN = deal("4 6 9", "8 12 C", face_up="15", stock="5")


def win_quickly(player, game):
    assert player.move(game, "draw", pile="stock").ok
    return player.move(game, "discard", card="9").ok
