"""The three levels, as data."""

from dataclasses import dataclass

from service.game.cards import CHAMELEON, Cards


@dataclass(frozen=True, eq=False)
class Level:
    number: int
    lowest: int
    highest: int
    runs: tuple[int, ...]
    max_players: int
    min_players: int = 2

    @property
    def hand_size(self) -> int:
        return sum(self.runs)

    @property
    def deck(self) -> Cards:
        return (*map(str, range(self.lowest, self.highest + 1)), CHAMELEON)


LEVELS = {
    1: Level(1, lowest=1, highest=15, runs=(3,), max_players=3),
    2: Level(2, lowest=0, highest=31, runs=(4,), max_players=4),
    3: Level(3, lowest=0, highest=31, runs=(3, 4), max_players=3),
}
