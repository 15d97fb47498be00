"""A table to make, and who sits down at it at once."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from service.game import Create, Difficulty, Draft, Game, InvalidSetup, Join, Seed, play


class Plan(NamedTuple):
    create: Create
    joins: Sequence[Join]
    reference: str | None = None
    quick_play: bool = False

    @classmethod
    def seating(
        cls,
        create: Create,
        player_ids: Sequence[str],
        bots: Sequence[Difficulty],
        reference: str | None,
    ) -> "Plan":
        """Players take the first seats, and bots the last."""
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
        return cls(create, joins, reference)

    def play(self, draft: Draft, game_id: str) -> None:
        play(draft, replace(self.create, game_id=game_id))
        for join in self.joins:
            play(draft, join)

    def check(self) -> None:
        """Refuse before anything is reserved, since refusals are not remembered."""
        play(Draft(Game(Seed(b"")), 0), self.create)
