"""A game on the pure engine, and short ways to set up a position."""

import hashlib

from msgspec.structs import replace

from service import game as g
from service.game.versions import RULES_VERSION

START = 1_800_000_000_000
SECOND = 1000
DAY = 24 * 3600 * SECOND


def cards(text):
    return tuple(text.split())


def seed_of(number):
    return g.Seed(hashlib.sha256(str(number).encode()).digest())


def deal(*hands, face_up=None, stock="", level=1):
    """A deal with these hands and this top of the stock. The other cards follow, highest first."""
    hands, top = tuple(map(cards, hands)), cards(stock)
    placed = {face_up, *top, *(card for hand in hands for card in hand)}
    rest = [card for card in reversed(g.LEVELS[level].deck[:-1]) if card not in placed]
    rest += [] if "C" in placed else ["C"]
    return g.Deal(hands, face_up or rest.pop(0), (*top, *rest))


class Table:
    """Keeps a game, its log and the time."""

    def __init__(self, seed=0):
        self.game = g.Game(seed_of(seed))
        self.now = START
        self.log = []

    @classmethod
    def waiting(
        cls, *deals, level=1, players=2, seed=0, leader=None, rules=RULES_VERSION, **options
    ):
        table = cls(seed)
        players = len(deals[0].hands) if deals else players
        options = g.Options(**options)
        table.do(g.Create(f"game{seed}", level, players, options, deals, leader, rules))
        return table

    @classmethod
    def dealt(cls, *deals, bots=0, **setup):
        table = cls.waiting(*deals, **setup)
        for seat in range(len(table.game.seats) - bots):
            table.do(g.Join(f"p{seat}"))
        if bots:
            table.do(g.Start())
        return table

    @property
    def events(self):
        return [event for event, _ in self.log]

    @property
    def seat(self):
        """The seat to play."""
        return self.game.turn.seat

    def hand(self, seat):
        return self.game.round.hands[seat]

    def do(self, command):
        draft = g.Draft(self.game, self.now)
        g.play(draft, command)
        self.game = draft.game
        self.log += [(event, draft.now) for event in draft.events]
        return draft.events

    def draw(self, pile="stock"):
        return self.do(g.Draw(self.seat, pile))

    def discard(self, card=None):
        """By default, the card just drawn."""
        return self.do(g.Discard(self.seat, card or self.game.turn.drawn))

    def pass_turns(self, count=1, pile="stock"):
        """Turns that leave each hand as it was. Gives the events of the last discard."""
        for _ in range(count):
            self.draw(pile)
            events = self.discard()
        return events

    def time_out(self):
        self.now = g.expires_at(self.game)
        return self.do(g.Expire())

    def give_points(self, *points):
        seats = zip(self.game.seats, points, strict=True)
        self.game = replace(self.game, seats=tuple(replace(s, points=p) for s, p in seats))


def types(events):
    return [event.type for event in events]
