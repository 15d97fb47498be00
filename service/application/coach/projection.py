"""Each player's scorecard for each ended game. A better judge needs only a higher version here."""

from collections.abc import Iterator

import msgspec
import sqlalchemy as sql

from service.archive.schema import Hex
from service.coach.progress import chances_in
from service.coach.turns import turns_of
from service.projections.projection import EndedGame, Projection, Row
from service.runtime.pauses import with_pauses

#: About as many as can be judged in two milliseconds.
EVENTS_AT_A_TIME = 25

scorecards = sql.Table(
    "coach_scorecards",
    sql.MetaData(),
    sql.Column("player_id", Hex, primary_key=True),
    sql.Column("ended_at", sql.BigInteger, primary_key=True),
    sql.Column("game_id", Hex, primary_key=True, index=True),
    sql.Column("level", sql.SmallInteger, nullable=False),
    sql.Column("practice", sql.Text),
    #: A list of `Chances`, as JSON.
    sql.Column("chances", sql.Text, nullable=False),
    sqlite_with_rowid=False,
)


def _rows_of(ended: EndedGame) -> Iterator[Row]:
    """Cards that a caller chose could be made to prove anything, so such a game does not count."""
    game = ended.table.game
    humans = game.humans
    turns = () if game.deals else turns_of(with_pauses(ended.entries, EVENTS_AT_A_TIME), humans)
    for seat, chances in chances_in(turns).items():
        yield {
            "player_id": humans[seat],
            "ended_at": game.updated_at,
            "game_id": game.id,
            "level": game.level.number,
            "practice": game.practice,
            "chances": msgspec.json.encode(chances).decode(),
        }


PROGRESS = Projection("progress", 1, [scorecards], _rows_of)
