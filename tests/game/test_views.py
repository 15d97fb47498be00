import pytest

from service import game as g
from tests.game.chance import chance_games
from tests.game.tables import Table, cards, deal

ONE_SHORT = deal("4 5 9", "1 7 12", face_up="6", stock="15")


def all_that_is_seen(table, seat):
    own = None if seat is None else g.own_view(table.game, seat)
    return own, g.table_view(table.game), [g.data_seen_by(event, seat) for event in table.events]


@pytest.mark.parametrize(("viewer", "same"), [(0, True), (None, True), (1, False), (2, False)])
def test_games_that_differ_only_in_hidden_cards_look_the_same(viewer, same):
    def watch(script):
        table = Table.dealt(script)
        table.pass_turns()
        yield all_that_is_seen(table, viewer)
        table.draw()
        table.discard("2")
        yield all_that_is_seen(table, viewer)
        table.do(g.Forfeit(2))
        yield all_that_is_seen(table, viewer)

    one = deal("1 5 9", "2 6 10", "3 7 11", face_up="15", stock="4 13 12 8 14 C")
    other = deal("1 5 9", "2 C 14", "6 10 12", face_up="15", stock="4 8 3 7 11 13")
    assert (list(watch(one)) == list(watch(other))) is same


def test_the_order_of_a_shuffled_turn_over_is_hidden():
    assert g.data_seen_by(g.Reshuffled(2, cards("3 9")), 0) == {"stock_size": 2, "stock": None}


def strings_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return {text for item in value for text in strings_in(item)}
    return {value} if isinstance(value, str) else set()


def test_no_event_shows_a_card_that_is_not_face_up_or_the_viewers_own():
    for table in chance_games()[:40]:
        game = g.Game(table.game.seed)
        for event, at in table.log:
            face_up = set(game.round.discard_pile[-1:])
            game = g.evolve(game, event, at)
            face_up |= set(game.round.discard_pile[-1:])
            if isinstance(event, g.Rami):
                face_up |= set(game.round.hands[event.seat])
            for seat, hand in [(None, ()), *enumerate(game.round.hands)]:
                shown = strings_in(g.data_seen_by(event, seat)) & set(g.ALL_CARDS)
                assert shown <= face_up | set(hand), (event, seat)


def test_a_seat_sees_its_own_deal_and_draws():
    table = Table.dealt(ONE_SHORT)
    assert g.data_seen_by(table.events[-1], 0)["hands"] == [cards("4 5 9"), None]
    [drew] = table.draw()
    assert [g.data_seen_by(drew, seat)["card"] for seat in (0, 1, None)] == ["15", None, None]


def test_a_seat_is_told_its_legal_moves():
    table = Table.dealt(ONE_SHORT)
    hand = cards("4 5 9")
    assert g.own_view(table.game, 0) == g.OwnView(0, hand, None, ("stock", "discard"), (), ())
    table.draw("discard")
    hand = cards("4 5 6 9")
    assert g.own_view(table.game, 0) == g.OwnView(0, hand, "6", (), hand, ("9",))
    assert g.own_view(table.game, 1) == g.OwnView(1, cards("1 7 12"), None, (), (), ())


def test_players_who_declare_get_no_hint():
    table = Table.dealt(ONE_SHORT, declare="manual")
    table.draw("discard")
    assert g.own_view(table.game, 0).can_rami is None


def test_a_waiting_table_shows_no_cards():
    game = Table.waiting(ONE_SHORT).game
    assert g.own_view(game, 0).hand == ()
    assert g.table_view(game) == g.TableView(game.level, game.options, (0, 0), 0, 0, None)


def test_printing_a_game_or_its_seed_gives_nothing_away():
    game = Table.dealt(ONE_SHORT).game
    assert (repr(game), repr(game.seed)) == ("<Game game0 at version 4>", "Seed()")
