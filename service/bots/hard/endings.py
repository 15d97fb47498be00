"""Exact endings. With two players and an unshuffled turn-over, no card is hidden any more."""

from service.bots.distance import Goal
from service.bots.hard.position import Move, Position

#: The most own turns that a forced win is looked for in, and the most positions looked at.
TURNS_AHEAD = 4
POSITIONS = 2000


class Ending:
    """Proves wins against every defence. Past its budget it proves nothing more."""

    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self._positions_left = POSITIONS

    def winning_move(self, position: Position, moves: list[Move]) -> Move | None:
        """The move that forces the soonest win, if there is one."""
        for turns in range(1, TURNS_AHEAD):
            for move in moves:
                if self._is_lost(position.after(move), turns):
                    return move
        return None

    def loses(self, position: Position, move: Move) -> bool:
        """Whether this move lets the rival force a win by its second turn."""
        return self._is_won(position.after(move), 2)

    def _is_won(self, position: Position, turns: int) -> bool:
        """The seat about to draw wins within this many of its turns, whatever the other does."""
        if position.wins_now(self._goal):
            return True
        if turns == 1 or self._goal.nearest(position.hands[0]).missing > turns:
            return False
        return any(self._is_lost(position.after(move), turns - 1) for move in position.moves())

    def _is_lost(self, position: Position, turns: int) -> bool:
        """Whatever the seat about to draw does, the other wins within this many of its turns."""
        if self._goal.nearest(position.hands[1]).missing > turns or position.wins_now(self._goal):
            return False
        for move in position.moves():
            self._positions_left -= 1
            if self._positions_left < 0 or not self._is_won(position.after(move), turns):
                return False
        return True
