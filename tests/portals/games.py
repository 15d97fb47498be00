"""Games as a portal makes them."""

#: Seat 0 draws the 3 from the stock, and wins by discarding the 9.
QUICK_WIN = {
    "hands": [["1", "2", "9"], ["5", "11", "14"]],
    "face_up": "7",
    "stock": ["3", "4", "6", "8", "10", "12", "13", "15", "C"],
}


def seat_two(portal, **fields):
    """Two of the portal's players, and their game just dealt, as the portal sees it."""
    first = portal.player("Léa", external_id="user-1")
    second = portal.player("Tom", external_id="user-2")
    return first, second, portal.create(player_ids=[first.id, second.id], **fields)


def win(player, game):
    """Win the round of a game that was dealt `QUICK_WIN`."""
    assert player.move(game, "draw", pile="stock").ok
    return player.move(game, "discard", card="9").ok


def won_game(portal, **fields):
    first, _, game = seat_two(portal, deals=[QUICK_WIN], **fields)
    return win(first, game)


def cancelled_game(portal):
    """A table that never started, so that `game.ended` is its only webhook."""
    return portal.move(portal.create(), "cancel").ok


def read_feed(portal, cursor=None, limit=100):
    """All results after a cursor, and the cursor to keep."""
    results = []
    while True:
        query = f"?limit={limit}" + (f"&cursor={cursor}" if cursor else "")
        page = portal.get(f"/v1/results{query}").ok
        results, cursor = results + page["items"], page["next_cursor"]
        if not page["items"]:
            return results, cursor
