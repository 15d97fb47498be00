from typing import get_args

from service.api.schemas.answers import Answer, integer, many, word
from service.game import Difficulty


class _Counts(Answer):
    games = integer("Ended games that were dealt to the player. Scripted games do not count.")
    wins = integer("Those that the player won.")
    rounds = integer("Their rounds that were played to the end with the player still in.")
    rounds_won = integer("Those in which the player made Rami.")


class LevelStats(_Counts):
    level = integer("The games' level.")
    against = word(
        "`people` if another person had a seat, and otherwise the strongest bot.",
        "people",
        *get_args(Difficulty),
    )


class PlayerStats(_Counts):
    by_level = many(LevelStats, "The same, for each level and kind of opponent that has games.")
