from typing import get_args

from service.api.schemas.answers import Answer, cards, integer, many, string, word
from service.api.schemas.fields import Moment, whole_number
from service.api.schemas.requests import LEVEL, Request
from service.coach.judge import Verdict
from service.coach.progress import Trend
from service.game import SKILLS


class ReviewItem(Answer):
    version = integer("That of the `drew` or `discarded`. Ask for the Game `at` the one before.")
    round = integer("Counted from 1.")
    step = word("", "draw", "discard")
    verdict = word("", *get_args(Verdict))
    skills = many(word("", *SKILLS), "What the decision tested. It may be empty.")
    cards = cards("Those that the lesson is about.")
    better = string("The pile to have drawn from, or the card to have discarded.", null=True)


class Review(Answer):
    items = many(ReviewItem, "The decisions that have a verdict, in order.")
    next_cursor = string("Always null: a review comes whole.", null=True)


class ProgressQuery(Request):
    since = Moment("Only games that ended at or after this time.")
    until = Moment("Only games that ended before this time.")
    level = whole_number(LEVEL, strict=False, metadata={"description": "Only games of this level."})


class _Chances(Answer):
    chances = integer("Cards on offer that tested a skill, and practice decoys.")
    taken = integer("Those in which the player chose well.")


class SkillProgress(_Chances):
    skill = word("", *SKILLS)
    trend = word("Null unless the evidence is enough.", *get_args(Trend), null=True)


class WeekProgress(_Chances):
    week = string("Its Monday, in UTC.", format="date")
    games = integer("Those in which the player made a move.")


class Progress(Answer):
    skills = many(SkillProgress, "Every skill, in a fixed order.")
    weeks = many(WeekProgress, "Those that have games, oldest first, summed over the skills.")
    weak_skills = many(word("", *SKILLS), "Weakest first. Only where the evidence is enough.")
