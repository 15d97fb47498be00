"""What a player's games say of each skill. Nothing is called weak, or a trend, without evidence."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

from service.coach.judge import judge_draw
from service.coach.turns import PlayedTurn
from service.game import SKILLS, Millis, Skill

Trend = Literal["up", "down"]

#: A skill is weak if the share of its chances that is taken is surely below this.
SOUND_SHARE = 0.8
FEWEST_CHANCES_TO_CALL_WEAK = 10
#: The choice for `any` looks no further back, so that it follows a child who has changed.
RECENT_GAMES = 50

_SURELY = NormalDist().inv_cdf(0.975)
#: One false trend in 20, shared among the skills and the two directions.
_SURELY_A_TREND = NormalDist().inv_cdf(1 - 0.05 / len(SKILLS) / 2)


class Tally(NamedTuple):
    chances: int = 0
    taken: int = 0


class Chances(NamedTuple):
    """Those of a game that tested the same skills at once."""

    skills: tuple[Skill, ...]
    tally: Tally


class Scorecard(NamedTuple):
    """One player's chances in one game."""

    ended_at: Millis
    level: int
    practice: Skill | None
    chances: list[Chances]


def chances_in(turns: Iterable[PlayedTurn]) -> dict[int, list[Chances]]:
    """For each seat that made a move of its own."""
    by_seat: defaultdict[int, dict[tuple[Skill, ...], Tally]] = defaultdict(dict)
    for turn in (turn for turn in turns if turn.draw):
        tallies = by_seat[turn.seat]
        for skills, is_taken in _outcomes(turn).items():
            chances, taken = tallies.get(skills, (0, 0))
            tallies[skills] = Tally(chances + 1, taken + is_taken)
    return {
        seat: [Chances(skills, tally) for skills, tally in tallies.items() if skills]
        for seat, tallies in by_seat.items()
    }


def _outcomes(turn: PlayedTurn) -> dict[tuple[Skill, ...], bool]:
    """A chance is a card on offer that fits, or a practice decoy. Other slips are left out, since
    there is no telling how often they were avoided.
    """
    game, draw, discard, outcomes = turn.game, turn.draw, turn.discard, {}
    if draw and draw.lesson and draw.lesson.verdict != "useless_card":
        outcomes[draw.lesson.skills] = draw.lesson.verdict == "good"
    elif draw and not draw.hinted and game.practice and game.round.turns_opened == 1:
        outcomes[game.practice,] = draw.lesson is None
    if turn.drawn and discard and discard.lesson and not turn.hinted:
        fits = judge_draw(game.level, turn.hand, turn.drawn, "discard")
        if fits and fits.verdict == "good":  # Taking a card and then keeping it count as one.
            # Failing to call Rami is no slip with numbers: there was no better discard.
            is_kept = discard.lesson.better is None
            outcomes[fits.skills] = is_kept and outcomes.get(fits.skills, True)
    return outcomes


def total(games: Iterable[Scorecard], skill: Skill, but_for: Sequence[Skill] = ()) -> Tally:
    tallies = [
        tally
        for game in games
        for skills, tally in game.chances
        if skill in skills and not any(other in skills for other in but_for)
    ]
    return Tally(sum(t.chances for t in tallies), sum(t.taken for t in tallies))


def trend(games: Sequence[Scorecard], skill: Skill) -> Trend | None:
    """The later half of the games against the earlier, by the Mantel-Haenszel test.

    Only like is compared with like, or moving up a level would look like getting worse.
    """
    kinds = defaultdict[tuple[int, bool], tuple[list[Scorecard], list[Scorecard]]](lambda: ([], []))
    for place, game in enumerate(games):
        kinds[game.level, game.practice == skill][place >= len(games) // 2].append(game)
    excess = variance = 0.0
    for halves in kinds.values():
        earlier, later = (total(half, skill) for half in halves)
        if earlier.chances and later.chances:
            chances = earlier.chances + later.chances
            share = (earlier.taken + later.taken) / chances
            excess += later.taken - later.chances * share
            variance += earlier.chances * later.chances * share * (1 - share) / (chances - 1)
    # The half allows for counts being whole numbers.
    if abs(excess) - 0.5 <= _SURELY_A_TREND * sqrt(variance):
        return None
    return "up" if excess > 0 else "down"


def weak_skills(games: Sequence[Scorecard]) -> list[Skill]:
    """Weakest first. A skill that has changed is judged on the later half of the games.

    A child who cannot cross a ten misses 10 after 9, which says nothing against `next`. So once a
    skill is named, the others are judged on the chances that did not need it.
    """
    evidence = {s: games[len(games) // 2 :] if trend(games, s) else games for s in SKILLS}
    weak: list[Skill] = []
    while True:
        at_best = {
            skill: _bound(tally, _SURELY)
            for skill in SKILLS
            if (tally := total(evidence[skill], skill, weak)).chances >= FEWEST_CHANCES_TO_CALL_WEAK
        }
        if min(at_best.values(), default=1) >= SOUND_SHARE:
            return weak
        weak.append(min(at_best, key=at_best.__getitem__))


def skill_to_practise(games: Sequence[Scorecard]) -> Skill:
    """The one that could be the worst, being weak or little known, but never thrice running."""
    recent = games[-RECENT_GAMES:]
    last_two = [game.practice for game in recent[-2:]]
    fresh = [skill for skill in SKILLS if last_two != [skill, skill]]
    return min(fresh, key=lambda skill: _bound(total(recent, skill), -_SURELY))


def _bound(tally: Tally, z: float) -> float:
    """An end of Wilson's interval for the share taken: the upper one if `z` is positive."""
    chances, taken = tally
    spread = taken * (chances - taken) / chances if chances else 0
    return (taken + z * z / 2 + z * sqrt(spread + z * z / 4)) / (chances + z * z)
