"""Events being decided, and the game as they would leave it."""

from service.game.events import Event
from service.game.evolve import evolve
from service.game.state import Game
from service.times import Millis


class Draft:
    def __init__(self, game: Game, now: Millis) -> None:
        self.game = game
        # Hosts' clocks differ slightly; a log's times never go back.
        self.now = max(now, game.updated_at)
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.game = evolve(self.game, event, self.now)
