"""A parent's questions, each answered with a sentence of `words/` and a mark."""

from collections import Counter
from typing import NamedTuple

from service.audit.report.conclusions import Conclusions
from service.audit.report.tally import Tally

#: A server could cheat by passing moves off as neutral ones. Past this share of the bots' turns,
#: the verdict itself says so.
MANY_UNCONFIRMED = 0.01


class Answer(NamedTuple):
    #: Good, open or bad.
    mark: str
    sentence: str
    #: The answer would be good, but it covers only some of the games.
    is_partial: bool = False


def answers(tally: Tally, found: Conclusions) -> dict[str, Answer]:
    """A tick is for all the games given, so none stands while some could not be checked."""
    is_whole = tally.legal == tally.given and not tally.cut_off
    return {
        question: Answer("open", answer.sentence, is_partial=True)
        if answer.mark == "good" and not is_whole and question != "ledger"
        else answer
        for question, answer in _of_the_legal_games(tally, found).items()
    }


def _of_the_legal_games(tally: Tally, found: Conclusions) -> dict[str, Answer]:
    nothing = ("open", "nothing", not tally.legal)
    return {
        "rules": _first(
            ("bad", "broken", tally.failed.keys() - {"bots", "ledger", "signature"}),
            nothing,
            ("good", "followed", True),
        ),
        "bots": _first(
            ("bad", "differ", tally.failed["bots"]),
            nothing,
            ("good", "absent", not tally.with_bots),
            ("open", "not_replayed", tally.unchecked["bots"]),
            ("open", "later", tally.unchecked["later_bots"]),
            ("open", "some_unconfirmed", _unconfirmed_turns(tally)),
            ("good", "confirmed", True),
        ),
        "luck": _first(
            ("bad", "bots", "bots" in found.lucky),
            ("bad", "seat", found.lucky),
            ("bad", "uneven", found.uneven),
            ("open", "too_few", not found.enough_games),
            ("open", "some_scripted", tally.deals["scripted"]),
            ("open", "some_practice", tally.deals["practice"]),
            ("good", "even", True),
        ),
        "ledger": _first(
            ("bad", "broken", tally.failed["ledger"]),
            ("open", "cut_off", tally.cut_off),
            ("open", "absent", not tally.ledger_entries),
            ("open", "no_checkpoint", not tally.checkpoints),
            ("open", "deletions", tally.deleted),
            ("good", "whole", True),
        ),
        "origin": _first(
            ("bad", "wrong", tally.failed["signature"]),
            nothing,
            ("open", "unverified", tally.unchecked["origin"]),
            ("good", "verified", True),
        ),
    }


def verdict(tally: Tally, found: Conclusions) -> Answer:
    many_turns = MANY_UNCONFIRMED * tally.bot_turns.total()
    return _first(
        ("bad", "faults", tally.games["faulty"]),
        ("bad", "faulty_ledger", tally.failed),
        ("bad", "suspicious", found.flagged),
        ("open", "nothing", not tally.given),
        ("open", "incomplete", tally.legal < tally.given),
        ("open", "cut_off", tally.cut_off),
        ("open", "bots_not_replayed", bots_not_replayed(tally)),
        ("open", "many_unconfirmed", _unconfirmed_turns(tally) > many_turns),
        ("open", "too_few", not found.enough_games),
        ("good", "fair_so_far", any(a.mark != "good" for a in answers(tally, found).values())),
        ("good", "fair", True),
    )


def bots_not_replayed(tally: Tally) -> int:
    return tally.unchecked["bots"] + tally.unchecked["later_bots"]


def unchecked(tally: Tally, luck: Conclusions) -> Counter[str]:
    """In how many games each thing was not checked. `luck` may cover only some of the games."""
    return tally.unchecked + Counter(
        loose=tally.shuffled - luck.games,
        too_few=0 if luck.enough_games or luck.flagged else luck.games,
        no_ledger=tally.legal - tally.in_a_ledger,
        no_checkpoint=0 if tally.checkpoints else tally.in_a_ledger,
        deleted=tally.games["deleted"],
        unreadable=tally.games["unreadable"],
        cut_off=tally.cut_off,
    )


def _first(*cases: tuple[str, str, object]) -> Answer:
    """The mark and the sentence of the first case whose condition holds."""
    return next(Answer(mark, sentence) for mark, sentence, condition in cases if condition)


def _unconfirmed_turns(tally: Tally) -> int:
    return tally.bot_turns["neutral"] + tally.bot_turns["unsure"]
