"""One bot against a table of another, round after round."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from time import process_time
from typing import Literal, NamedTuple, TypeVar

from benchmarks.arena.baseline import Baseline
from benchmarks.arena.neighbour import Neighbour
from service.bots import BOTS, Bot, Sight, sight_of
from service.game import Create, Discard, Draft, Draw, Game, Join, Options, Seed, play

T = TypeVar("T")

PLAYERS: dict[str, Callable[[int], Bot]] = {
    **{str(difficulty): bot for difficulty, bot in BOTS.items()},
    "baseline": Baseline,
    "neighbour": Neighbour,
}


class Outcome(NamedTuple):
    """A round, from the side of the bot being measured."""

    result: Literal["won", "lost", "stalemate"]
    #: The processor time of each of its decisions.
    seconds: list[float]


@dataclass(frozen=True)
class Match:
    bot: str
    against: str
    level: int
    players: int
    turn_over: Literal["keep_order", "shuffle"] = "keep_order"

    def play(self, rounds: int, seed: int) -> Iterator[Outcome]:
        """Seat 0 leads, and the bot moves one seat on each round."""
        for number in range(rounds):
            secret = hashlib.sha256(f"{seed}/{self.level}/{self.players}/{number}".encode())
            yield self._play_round(Seed(secret.digest()), bots_seat=number % self.players)

    def _play_round(self, seed: Seed, bots_seat: int) -> Outcome:
        draft = Draft(Game(seed), now=0)
        options = Options(turn_seconds=0, turn_over=self.turn_over)
        play(draft, Create("arena", self.level, self.players, options))
        for seat in range(self.players):
            play(draft, Join(player_id=f"seat {seat}"))
        dealt = draft.game.round.dealt_version - 1
        seconds: list[float] = []

        def ask(seat: int, decide: Callable[[Sight], T]) -> T:
            sight = sight_of(draft.game, seat, draft.events[dealt:])
            started = process_time()
            choice = decide(sight)
            if seat == bots_seat:
                seconds.append(process_time() - started)
            return choice

        while (ended := draft.game.last_round) is None:
            assert draft.game.turn
            seat = draft.game.turn.seat
            name = self.bot if seat == bots_seat else self.against
            bot = PLAYERS[name](seed.for_bot(draft.game.version))
            play(draft, Draw(seat, ask(seat, bot.choose_pile)))
            play(draft, Discard(seat, ask(seat, bot.choose_discard)))
        if ended.winner is None:
            return Outcome("stalemate", seconds)
        return Outcome("won" if ended.winner == bots_seat else "lost", seconds)
