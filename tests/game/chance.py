"""Whole games, played by chance: every option, and every way of turning up or failing to."""

import random
from functools import cache

from service import game as g
from service.game.setup import Origin
from tests.game.tables import Table

TABLE_SIZES = [(n, players) for n in g.LEVELS for players in range(2, g.LEVELS[n].max_players + 1)]


def chance_game(number, after_each=lambda table: None):
    """The same number gives the same game, played to its end."""
    chance = random.Random(number)
    table = Table(seed=number)
    if number % 12 == 2:
        table.game = g.Game(table.game.seed, origin=Origin(creator_id="p1", rematch_of="old"))
    table.do(_creation(chance, number))
    # Some tables are keen, some absent-minded, and a few never try to win.
    absence = chance.choice([0, 0, 0.05, 0.4])
    aim = 0 if chance.random() < 0.04 else 0.9
    while not table.game.result:
        after_each(table)
        table.now += chance.choice([0, 1, 700, 9000, -40])
        if table.game.status == "waiting":
            command = _before_the_deal(chance, table.game)
        else:
            command = _in_play(chance, table.game, absence, aim)
        if isinstance(command, g.Expire):
            table.now = g.expires_at(table.game) + chance.choice([0, 250])
        table.do(command)
    after_each(table)
    return table


@cache
def chance_games(count=120):
    return [chance_game(number) for number in range(count)]


def _creation(chance, number):
    level, players = TABLE_SIZES[number % len(TABLE_SIZES)]
    public = chance.random() < 0.2
    options = g.Options(
        visibility="public" if public else "private",
        points_to_win=chance.choice([1, 1, 2, 3]),
        turn_seconds=60 if public else chance.choice([0, 1, 60, 86_400]),
        declare=chance.choice(["auto", "manual"]),
        turn_over=chance.choice(["keep_order", "shuffle"]),
        first_leader=chance.choice(["first_seat", "random"]),
        start="when_ready" if number % 3 == 2 else "when_full",
        coach=not public and number % 4 == 3,
        round_pause_ms=15_000 if number % 4 == 0 else 0,
    )
    scripted = 0 if public else chance.choice([0, 0, 0, 1, 2])
    deals = tuple(_script(chance, g.LEVELS[level], players) for _ in range(scripted))
    leader = chance.randrange(players) if not public and chance.random() < 0.2 else None
    old_rules = 2 if options.start == "when_ready" else 1
    rules = old_rules if number % 4 == 1 else 3
    practises = number % 8 in (2, 3) and not (public or deals)
    practice = g.SKILLS[number % len(g.SKILLS)] if practises else None
    return g.Create(f"game{number}", level, players, options, deals, leader, rules, practice)


def _script(chance, level, players):
    deck = chance.sample(level.deck, len(level.deck))
    hands = tuple(tuple(deck.pop() for _ in range(level.hand_size)) for _ in range(players))
    return g.Deal(hands, deck.pop(), tuple(deck))


def _before_the_deal(chance, game):
    humans = [number for number, seat in enumerate(game.seats) if seat.kind == "human"]
    roll = chance.random()
    if roll < 0.03:
        return chance.choice([g.Cancel(), g.Expire()])
    if roll < 0.13 and humans:
        return g.Leave(chance.choice(humans))
    if roll > 0.8 and humans and game.records_presence:
        return g.NotePresence(seat := chance.choice(humans), game.seats[seat].away)
    if not game.open_seats:
        seat = chance.choice([seat for seat in humans if not game.is_ready(seat)])
        if game.seats[seat].away and roll >= 0.22:
            return g.NotePresence(seat, present=True)
        entropy = chance.randbytes(32).hex() if chance.random() < 0.8 else None
        return g.Expire() if roll < 0.22 else g.Ready(seat, entropy)
    if roll < 0.2:
        return g.Start("easy")
    if roll < 0.3:
        return g.Join(difficulty="normal", seat=game.open_seats[-1])
    return g.Join(f"p{game.version}", ready_when_online=roll > 0.7)


def _in_play(chance, game, absence, aim):
    seat, drawn = game.turn.seat, game.turn.drawn
    humans = [number for number in game.seats_in if game.seats[number].kind == "human"]
    if aim and chance.random() < 0.001:
        return g.Cancel()
    if aim and humans and chance.random() < 0.008:
        return g.Forfeit(chance.choice(humans), chance.choice(["resigned", "removed"]))
    if seat in humans and chance.random() < absence:
        return g.Expire()
    if game.options.coach and not game.turn.hinted and chance.random() < 0.1:
        return g.AskForHint(seat)
    if not aim:
        return g.Discard(seat, drawn) if drawn else g.Draw(seat, "stock")
    hand = game.round.hands[seat]
    if not drawn:
        wanted = _neighbours(game.round.discard_pile[-1], hand) >= 2 and chance.random() < 0.7
        return g.Draw(seat, "discard" if wanted else "stock")
    for card in hand:
        if g.winning_layout(game.level, g.without(hand, card)) and chance.random() < aim:
            return g.CallRami(seat, card)
    return g.Discard(seat, min(hand, key=lambda card: _neighbours(card, hand) + chance.random()))


def _neighbours(card, hand):
    def number(card):
        return 1 if card == "C" else int(card)

    gaps = [abs(number(card) - number(other)) for other in hand if other != card]
    return 2 * gaps.count(1) + gaps.count(2)
