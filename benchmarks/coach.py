"""Does the coach find what a child finds hard, and stay silent otherwise?

    python -m benchmarks.coach [--children 100] [--levels 1 2 3] [--seed 0]

Simulated children play `practice: any` against the easy bot, on the real rules. Each plays as the
normal bot does, but at random on a share of their decisions. A child who is blind to a skill either
guesses wherever it is tested, or overlooks every card that needs it. Exits 1 if a target is missed.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from service import game as g
from service.bots import BOTS, Sight
from service.bots.turn import bot_turn, turn_of
from service.coach.judge import hint_for_discard, judge_draw
from service.coach.progress import (
    Scorecard,
    chances_in,
    skill_to_practise,
    trend,
    weak_skills,
)
from service.coach.turns import turns_of
from service.eventsourcing.chain import Entry

FOUR_WEEKS = 40


class Child(NamedTuple):
    random: Random
    slips: float = 0.05
    blind_to: g.Skill | None = None
    guesses: bool = True

    def choose_pile(self, sight: Sight) -> g.Pile:
        assert sight.table.discard_top
        lesson = judge_draw(sight.table.level, sight.own.hand, sight.table.discard_top, "discard")
        is_blind = lesson is not None and self.blind_to in lesson.skills
        if self.random.random() < self.slips or (is_blind and self.guesses):
            return self.random.choice(sight.own.can_draw)
        return "stock" if is_blind else BOTS["normal"](0).choose_pile(sight)

    def choose_discard(self, sight: Sight) -> g.Card:
        hand, drawn = sight.own.hand, sight.own.drawn
        assert drawn
        is_blind = self.blind_to in hint_for_discard(sight.table.level, hand, drawn).skills
        if self.random.random() < self.slips or (is_blind and self.guesses):
            return self.random.choice(hand)
        return (
            drawn if is_blind else BOTS["normal"](self.random.getrandbits(32)).choose_discard(sight)
        )


def play(child: Child, level: int, skill: g.Skill) -> Scorecard:
    draft = g.Draft(g.Game(g.Seed(child.random.randbytes(32))), now=0)
    create = g.Create("game", level, options=g.Options(turn_seconds=0), practice=skill)
    for command in (create, g.Join("child"), g.Start("easy")):
        g.play(draft, command)
    while turn := draft.game.turn:
        for move in bot_turn(draft.game, []) if turn.seat else turn_of(child, draft.game, []):
            g.play(draft, move)
    log = (Entry(version, 0, event, "") for version, event in enumerate(draft.events, start=1))
    return Scorecard(0, level, skill, chances_in(turns_of(log, [0]))[0])


def practise(child: Child, level: int, before: Sequence[Scorecard] = ()) -> list[Scorecard]:
    """Four more weeks, at ten games a week."""
    games = list(before)
    for _ in range(FOUR_WEEKS):
        games.append(play(child, level, skill_to_practise(games)))
    return games


class Figure(NamedTuple):
    what: str
    share: float
    at_least: float = 0
    at_most: float = 1

    @property
    def is_met(self) -> bool:
        return self.at_least <= self.share <= self.at_most


def figures(level: int, children: int, seed: int) -> Iterator[Figure]:
    random = Random(f"{seed}/{level}")

    def share(outcomes: Sequence[object]) -> float:
        return sum(map(bool, outcomes)) / len(outcomes)

    def shows_a_trend(child: Child, games: list[Scorecard]) -> bool:
        games = practise(child, level, games)
        return any(trend(games, skill) for skill in g.SKILLS)

    sound, false_trends, others = Child(random), [], []
    for skill in g.SKILLS:
        named, up = [], []
        for number in range(children):
            child = sound._replace(blind_to=skill, guesses=number % 2 == 0)
            games = practise(child, level)
            named.append(skill in weak_skills(games))
            others.append(set(weak_skills(games)) - {skill})
            up.append(trend(practise(sound, level, games), skill) == "up")
            if number < children / len(g.SKILLS):
                false_trends.append(shows_a_trend(child, games))
        yield Figure(f"Blind to {skill}: it is named", share(named), at_least=0.9)
        yield Figure(f"Blind to {skill}, then sound: it is up", share(up), at_least=0.8)
    yield Figure("Blind to one skill: another is named", share(others))
    yield Figure("Blind throughout: a trend is shown", share(false_trends), at_most=0.05)

    months = [practise(sound, level) for _ in range(children)]
    yield Figure("Sound: no skill is named", share([not weak_skills(m) for m in months]), 0.95)
    trends = [shows_a_trend(sound, month) for month in months]
    yield Figure("Sound throughout: a trend is shown", share(trends), at_most=0.05)
    careless = sound._replace(slips=0.3)
    trends = [shows_a_trend(careless, practise(careless, level)) for _ in range(children)]
    yield Figure("30% slips throughout: a trend is shown", share(trends), at_most=0.05)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--children", type=int, default=100, help="for each figure")
    parser.add_argument("--levels", type=int, nargs="+", choices=g.LEVELS, default=[*g.LEVELS])
    parser.add_argument("--seed", type=int, default=0)
    asked, all_met = parser.parse_args(), True
    for level in asked.levels:
        for figure in figures(level, asked.children, asked.seed):
            missed = "" if figure.is_met else "  MISSED"
            print(f"Level {level}  {figure.what:<44}{figure.share:5.0%}{missed}", flush=True)
            all_met &= figure.is_met
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
