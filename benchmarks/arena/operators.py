"""Whole games between a child and a bot, as an honest or a dishonest server would make them."""

import hashlib
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from benchmarks.arena.match import PLAYERS
from service.bots.turn import turn_of, turn_seed
from service.eventsourcing import chain
from service.eventsourcing.chain import Entry
from service.game import Create, Difficulty, Draft, Game, Join, Options, Seed, play
from service.game.table import chained

CHILD, BOT = 0, 1


class Played(NamedTuple):
    seed: Seed
    entries: list[Entry]


class Portal(NamedTuple):
    """Tables for two. The child, played by one of the arena's `PLAYERS`, leads."""

    level: int = 1
    child: str = "normal"
    bot: Difficulty = "normal"

    def honest_games(self, name: str) -> Iterator[Played]:
        return self._games(name, keep=lambda game: True)

    def games_tried_until_the_bot_won(self, name: str) -> Iterator[Played]:
        return self._games(name, keep=lambda game: game.result.winner == BOT)

    def _games(self, name: str, keep: Callable[[Game], bool]) -> Iterator[Played]:
        """Without end. The same name gives the same games."""
        for number in count():
            seed = Seed(hashlib.sha256(f"{name}/{number}".encode()).digest())
            draft = self._play(f"game{number}", seed)
            if keep(draft.game):
                origin = chain.origin(draft.game.id)
                yield Played(seed, chained(seed, origin, 0, draft.events, draft.now))

    def _play(self, game_id: str, seed: Seed) -> Draft:
        draft = Draft(Game(seed), now=0)
        play(draft, Create(game_id, self.level, 2, Options(turn_seconds=0)))
        play(draft, Join(player_id="child"))
        play(draft, Join(difficulty=self.bot))
        while turn := (game := draft.game).turn:
            name = self.child if turn.seat == CHILD else self.bot
            forgets = name in ("easy", "normal", "baseline")
            seen = () if forgets else draft.events[game.round.dealt_version - 1 :]
            for command in turn_of(PLAYERS[name](turn_seed(game)), game, seen):
                play(draft, command)
        return draft
