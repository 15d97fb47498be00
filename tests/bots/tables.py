"""Tables for the bots' tests: set by hand, or played at random with every kind of mishap."""

from itertools import chain
from random import Random

from service.bots import sight_of
from service.bots.hard.position import Position
from service.bots.masks import bit_of, mask_of
from service.game import (
    LEVELS,
    Create,
    Deal,
    Discard,
    Draft,
    Draw,
    Expire,
    Forfeit,
    Game,
    Join,
    Options,
    Seed,
    expires_at,
    play,
)

TABLE_SIZES = [(1, 2), (1, 3), (2, 2), (2, 3), (2, 4), (3, 2), (3, 3)]


class Table:
    def __init__(self, level, players, seed=0, deals=(), **options):
        self.draft = Draft(Game(Seed(seed.to_bytes(32))), now=0)
        self.commands = []
        play(self.draft, Create("game", level, players, Options(**options), deals))
        for seat in range(players):
            play(self.draft, Join(player_id=f"player {seat}"))

    @property
    def game(self):
        return self.draft.game

    def sight(self):
        """For the seat whose turn it is."""
        events = self.draft.events[self.game.round.dealt_version - 1 :]
        return sight_of(self.game, self.game.turn.seat, events)

    def play(self, command):
        if isinstance(command, Expire):
            self.draft.now = expires_at(self.game)
        play(self.draft, command)
        self.commands.append(command)

    def turn(self, pile, card):
        seat = self.game.turn.seat
        self.play(Draw(seat, pile))
        self.play(Discard(seat, card))

    def choice_of(self, bot):
        turn = self.game.turn
        if turn.drawn:
            return Discard(turn.seat, bot.choose_discard(self.sight()))
        return Draw(turn.seat, bot.choose_pile(self.sight()))

    def random_move(self, random):
        turn = self.game.turn
        if turn.drawn:
            return Discard(turn.seat, random.choice(self.game.round.hands[turn.seat]))
        return Draw(turn.seat, random.choice(["stock", "stock", "stock", "discard"]))

    def position(self):
        """Every card, starting with the seat whose turn it is."""
        round, seat = self.game.round, self.game.turn.seat
        hands = [mask_of(hand) for hand in round.hands[seat:] + round.hands[:seat] if hand]
        stock, pile = (tuple(map(bit_of, cards)) for cards in (round.stock, round.discard_pile))
        return Position(tuple(hands), stock, pile)


def scripted(level, hands, face_up, stock="", **options):
    """The cards that are not named go under the stock, highest first."""
    hands, stock = tuple(tuple(hand.split()) for hand in hands), stock.split()
    named = {*chain(*hands), face_up, *stock}
    stock += [card for card in reversed(LEVELS[level].deck) if card not in named]
    return Table(level, len(hands), deals=(Deal(hands, face_up, tuple(stock)),), **options)


def unruly_games(level, players, turn_over, games, steps=120):
    """The table before each step of games with aimless moves, timeouts and resignations."""
    for seed in range(games):
        random = Random(seed)
        declare = random.choice(["auto", "manual"])
        table = Table(level, players, seed, turn_over=turn_over, declare=declare, points_to_win=20)
        for _ in range(steps):
            if table.game.result:
                break
            yield table
            luck, seats_in = random.random(), table.game.seats_in
            if luck < 0.02 and len(seats_in) > 2:
                table.play(Forfeit(random.choice(seats_in)))
            else:
                table.play(Expire() if luck > 0.95 else table.random_move(random))
