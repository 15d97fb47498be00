from itertools import chain
from random import Random

import pytest

from service.bots import BOTS
from service.game import Deal, Discarded, Drew
from tests.bots.tables import TABLE_SIZES, Table


def twin_of(table, random):
    """The same moves on another seed, with the cards that the seat on turn never saw swapped."""
    game, seat = table.game, table.game.turn.seat
    (deal,) = game.deals
    seen = {deal.face_up, *deal.hands[seat]}
    for event in table.draft.events:
        if isinstance(event, Discarded) or (isinstance(event, Drew) and event.seat == seat):
            seen.add(event.card)
    hidden = [card for card in game.level.deck if card not in seen]
    swapped = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
    *hands, stock = (
        tuple(swapped.get(card, card) for card in cards) for cards in (*deal.hands, deal.stock)
    )
    deals = (Deal(tuple(hands), deal.face_up, stock),)
    twin = Table(game.level.number, len(hands), seed=2, deals=deals, declare="manual")
    for command in table.commands:
        twin.play(command)
    return twin


@pytest.mark.parametrize(("level", "players"), TABLE_SIZES)
@pytest.mark.parametrize("difficulty", BOTS)
def test_changing_cards_that_a_bot_cannot_see_never_changes_its_move(difficulty, level, players):
    random = Random(level * players)
    dealt = Table(level, players).game.round
    deal = Deal(dealt.hands, *dealt.discard_pile, dealt.stock)
    table = Table(level, players, seed=1, deals=(deal,), declare="manual")
    differed = []
    # Long enough to play on past the turn-over.
    for step in range(3 * len(deal.stock) + 12):
        twin = twin_of(table, random)
        if twin.game.round != table.game.round:
            differed.append(table.game.stocks_made)
            assert twin.sight() == table.sight()
            assert twin.choice_of(BOTS[difficulty](step)) == table.choice_of(BOTS[difficulty](step))
        table.play(table.random_move(random))
    assert 1 in differed
    # With two players nothing is hidden after the turn-over.
    assert players == 2 or 2 in differed


def test_a_sight_of_the_deal_names_no_card_but_the_hand_and_the_face_up_card():
    table = Table(3, 3)
    round, sight = table.game.round, repr(table.sight())
    assert all(repr(card) in sight for card in (*round.hands[0], *round.discard_pile))
    assert not any(repr(card) in sight for card in chain(*round.hands[1:], round.stock))
