"""A player's progress, and the skill that they should practise next."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

import msgspec
from sqlalchemy import ColumnElement, bindparam, select

from service.application.access import Caller
from service.application.coach.projection import PROGRESS, scorecards
from service.application.games.queries import spend_reading
from service.application.people.players import get_player
from service.application.services import Services
from service.coach import progress
from service.coach.progress import Chances, Scorecard
from service.eventsourcing.errors import Unavailable
from service.game import SKILLS, Skill
from service.runtime.pauses import with_pauses
from service.times import DAY, Millis, to_timestamp

#: Trends and weak skills are judged on this many of a period's games at most, the latest.
_GAMES_JUDGED = 500
_decode_chances = msgspec.json.Decoder(list[Chances]).decode


def get_progress(rami: Services, caller: Caller, player_id: str, **filters: int) -> dict[str, Any]:
    return progress_of(rami, caller, [get_player(rami, caller, player_id).id], **filters)[0]


def progress_of(
    rami: Services,
    caller: Caller,
    player_ids: Sequence[str],
    *,
    since: Millis | None = None,
    until: Millis | None = None,
    level: int | None = None,
) -> list[dict[str, Any]]:
    only = []
    if since is not None:
        only.append(scorecards.c.ended_at >= since)
    if until is not None:
        only.append(scorecards.c.ended_at < until)
    if level is not None:
        only.append(scorecards.c.level == level)
    judged = []
    for games in _scorecards_of(rami, player_ids, only):
        spend_reading(rami, caller, len(games))
        judged.append(_progress_in(games))
    return judged


def _progress_in(games: Sequence[Scorecard]) -> dict[str, Any]:
    by_week = defaultdict[str, list[Scorecard]](list)
    for game in with_pauses(games):
        by_week[_monday_of(game.ended_at)].append(game)
    judged = games[-_GAMES_JUDGED:]
    return {
        "skills": [
            {"skill": skill, "trend": progress.trend(judged, skill)}
            | progress.total(with_pauses(games), skill)._asdict()
            for skill in SKILLS
        ],
        "weeks": [
            {"week": week, "games": len(own)} | _over_all_skills(own)
            for week, own in by_week.items()
        ],
        "weak_skills": progress.weak_skills(judged),
    }


def skill_for(
    rami: Services, asked: Skill | Literal["any"] | None, player_ids: Sequence[str]
) -> Skill | None:
    """`any` suits the first player. Play goes on without the database, on a skill drawn by lot."""
    if asked != "any":
        return asked
    if player_ids:
        with suppress(Unavailable):
            [recent] = _scorecards_of(rami, player_ids[:1], limit=progress.RECENT_GAMES)
            return progress.skill_to_practise(recent)
    return secrets.choice(SKILLS)


def _scorecards_of(
    rami: Services,
    player_ids: Sequence[str],
    only: Sequence[ColumnElement[bool]] = (),
    limit: int | None = None,
) -> Iterator[list[Scorecard]]:
    """The latest of each player, oldest first."""
    query = (
        select(*scorecards.c["ended_at", "level", "practice", "chances"])
        .where(scorecards.c.player_id == bindparam("id"), *only)
        .order_by(scorecards.c.ended_at.desc(), scorecards.c.game_id.desc())
        .limit(limit)
    )
    with rami.read_side.reading(PROGRESS) as connection:
        found = [connection.execute(query, {"id": id}).all() for id in player_ids]
    for rows in with_pauses(found, 1):
        yield [
            Scorecard(ended_at, level, practice, _decode_chances(chances))
            for ended_at, level, practice, chances in with_pauses(reversed(rows))
        ]


def _over_all_skills(games: Sequence[Scorecard]) -> dict[str, int]:
    """A chance counts for each skill that it tests, so the weeks add up to the skills."""
    tallies = [progress.total(with_pauses(games), skill) for skill in SKILLS]
    return {"chances": sum(t.chances for t in tallies), "taken": sum(t.taken for t in tallies)}


def _monday_of(at: Millis) -> str:
    # 1 January 1970 was a Thursday.
    return to_timestamp(at - (at // DAY + 3) % 7 * DAY)[:10]
