"""A table to make, and who sits down at it at once."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from service.game import Command, Create, Difficulty, Game, InvalidSetup, Join, Seed, decide


class Plan(NamedTuple):
    #: Its `game_id` is filled in when the table is opened.
    create: Create
    joins: Sequence[Join]
    #: What follows the seating, in the same append.
    then: Sequence[Command] = ()

    @classmethod
    def seating(
        cls, create: Create, player_ids: Sequence[str], bots: Sequence[Difficulty]
    ) -> "Plan":
        """Players take the first seats, and bots the last."""
        if len(set(player_ids)) < len(player_ids):
            raise InvalidSetup("player_ids", "Name each player once.")
        if len(player_ids) + len(bots) > create.players:
            raise InvalidSetup(
                "players",
                f"{len(player_ids)} players and {len(bots)} bots do not fit"
                f" in {create.players} seats.",
            )
        joins = [Join(player_id) for player_id in player_ids]
        joins += [
            Join(None, bot, seat) for seat, bot in enumerate(bots, create.players - len(bots))
        ]
        return cls(create, joins)

    @property
    def player_ids(self) -> list[str]:
        return [join.player_id for join in self.joins if join.player_id]

    @property
    def has_open_seats(self) -> bool:
        return len(self.joins) < self.create.players

    @property
    def is_for_several_humans(self) -> bool:
        return self.create.players - sum(bool(join.difficulty) for join in self.joins) > 1

    def with_ready_check(self) -> "Plan":
        return self.with_options(start="when_ready")

    def with_options(self, **changes: object) -> "Plan":
        options = replace(self.create.options, **changes)
        return self._replace(create=replace(self.create, options=options))

    def commands(self, game_id: str) -> list[Command]:
        return [replace(self.create, game_id=game_id), *self.joins, *self.then]

    def check(self) -> None:
        """Refuse before anything is reserved, since refusals are not remembered."""
        decide(Game(Seed(b"")), self.create, now=0)
