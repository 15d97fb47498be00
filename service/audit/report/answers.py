"""A parent's questions, each answered with a sentence of `words/` and a mark."""

from collections import Counter
from typing import Literal, NamedTuple

from service.audit.report.conclusions import Conclusions
from service.audit.report.tally import Tally

#: A server could cheat by passing moves off as neutral ones. Past this share of the bots' turns,
#: the verdict itself says so.
MANY_UNCONFIRMED = 0.01


class Answer(NamedTuple):
    mark: Literal["good", "open", "bad"]
    sentence: str


def answers(tally: Tally, found: Conclusions) -> dict[str, Answer]:
    return {
        "rules": _rules(tally),
        "bots": _bots(tally),
        "luck": _luck(tally, found),
        "ledger": _ledger(tally),
        "origin": _origin(tally),
    }


def verdict(tally: Tally, found: Conclusions) -> Answer:
    if tally.failed:
        return Answer("bad", "faults")
    if found.flagged:
        return Answer("bad", "suspicious")
    if not tally.sound:
        return Answer("open", "nothing")
    unconfirmed = tally.neutral_turns + tally.unsure_turns
    if unconfirmed > MANY_UNCONFIRMED * (unconfirmed + tally.confirmed_turns):
        return Answer("open", "many_unconfirmed")
    if not found.enough_games:
        return Answer("open", "too_few")
    if _bots(tally).sentence in ("not_replayed", "later"):
        return Answer("open", "bots_not_replayed")
    all_good = all(answer.mark == "good" for answer in answers(tally, found).values())
    return Answer("good", "fair" if all_good else "fair_so_far")


def unchecked(tally: Tally, luck: Conclusions) -> Counter[str]:
    """In how many games each thing was not checked. `luck` may cover only some of the games."""
    return tally.unchecked + Counter(
        loose=tally.sound - luck.games,
        too_few=0 if luck.enough_games or luck.flagged else luck.games,
        no_ledger=tally.sound - tally.in_a_ledger,
        no_checkpoint=0 if tally.checkpoints else tally.in_a_ledger,
        deleted=tally.deleted,
        unreadable=tally.unreadable + tally.cut_off,
    )


def _rules(tally: Tally) -> Answer:
    if tally.failed.keys() - {"bots", "ledger", "signature"}:
        return Answer("bad", "broken")
    if not tally.sound:
        return Answer("open", "nothing")
    if tally.unreadable:
        return Answer("open", "unreadable")
    return Answer("good", "followed")


def _bots(tally: Tally) -> Answer:
    if tally.failed["bots"]:
        return Answer("bad", "differ")
    if not tally.sound:
        return Answer("open", "nothing")
    if not tally.with_bots:
        return Answer("good", "absent")
    if tally.unchecked["bots"]:
        return Answer("open", "not_replayed")
    if tally.unchecked["later_bots"]:
        return Answer("open", "later")
    if tally.neutral_turns or tally.unsure_turns:
        return Answer("open", "some_unconfirmed")
    return Answer("good", "confirmed")


def _luck(tally: Tally, found: Conclusions) -> Answer:
    if found.lucky:
        return Answer("bad", "bots" if "bots" in found.lucky else "seat")
    if found.uneven:
        return Answer("bad", "uneven")
    if not found.enough_games:
        return Answer("open", "too_few")
    return Answer("open", "some_scripted") if tally.deals["scripted"] else Answer("good", "even")


def _ledger(tally: Tally) -> Answer:
    if tally.failed["ledger"]:
        return Answer("bad", "broken")
    if tally.cut_off:
        return Answer("open", "cut_off")
    if not tally.ledger_entries:
        return Answer("open", "absent")
    if not tally.checkpoints:
        return Answer("open", "no_checkpoint")
    return Answer("open", "deletions") if tally.deleted else Answer("good", "whole")


def _origin(tally: Tally) -> Answer:
    if tally.failed["signature"]:
        return Answer("bad", "wrong")
    if not tally.sound:
        return Answer("open", "nothing")
    if tally.unchecked["origin"]:
        return Answer("open", "unverified")
    return Answer("good", "verified")
