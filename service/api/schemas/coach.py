from typing import get_args

from service.api.schemas.answers import Answer, cards, integer, many, string, word
from service.coach.judge import Verdict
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
