"""Who is ahead, and why. Those whom nothing that they did can tell apart share a rank."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from statistics import mean

from service.tournament.events import Standing, TieBreak
from service.tournament.records import BOT, Record, records_of
from service.tournament.scoring import DRAW
from service.tournament.state import Tournament

Records = Mapping[str, Record]


def standings(tournament: Tournament) -> Sequence[Standing]:
    """Best first. Those who share a rank are in order of joining."""
    if not (result := tournament.result):
        return _ranked(tournament)
    return _as_release_1_1_ranked(tournament) if result.standings is None else result.standings


def winner_id(tournament: Tournament) -> str | None:
    """Whoever is first alone, if they have scored and have not been removed."""
    first = [standing for standing in standings(tournament) if standing.rank == 1]
    if len(first) != 1 or not first[0].half_points or tournament.is_removed(first[0].player_id):
        return None
    return first[0].player_id


def _ranked(tournament: Tournament) -> list[Standing]:
    records, ranked = records_of(tournament), list[Standing]()

    def merit(id: str) -> tuple[bool, bool, int]:
        return not tournament.is_removed(id), records[id].came, records[id].half_points

    for (is_in, _, points), level in groupby(sorted(records, key=merit, reverse=True), merit):
        for sharers, tie_break in _break_the_tie([*level], records):
            if not tie_break and ranked and ranked[-1].half_points <= points:
                tie_break = "absent" if is_in else "removed"
            rank = len(ranked) + 1
            ranked += [Standing(rank, id, points, tie_break) for id in sharers]
    return ranked


def _break_the_tie(
    level: list[str], records: Records
) -> Iterator[tuple[list[str], TieBreak | None]]:
    """Each rank's players in turn, and what put them behind the rank before."""
    beaten_by, strength = _beaten_by(level, records), _strength_of_opponents(level, records)
    left, ahead = set(level), set[str]()
    while left:
        unbeaten = [id for id in level if id in left and left.isdisjoint(beaten_by[id])]
        strongest = max(strength[id] for id in unbeaten)
        best = [id for id in unbeaten if strength[id] == strongest]
        if not ahead:
            yield best, None
        else:
            lost = all(beaten_by[id] & ahead for id in best)
            yield best, "head_to_head" if lost else "opponents"
        ahead = set(best)
        left -= ahead


def _beaten_by(level: list[str], records: Records) -> dict[str, set[str]]:
    """For each player, those of the others who beat them, or who beat one who did.

    A circle of wins says nothing about who is best, so it counts for nobody in it.
    """
    conquerors: dict[str, set[str]] = {id: set() for id in level}
    for id in level:
        margins = Counter[str]()
        for opponent, earned, _ in records[id].results:
            margins[opponent] += earned - DRAW
        # When neither came, both have lost and neither has won.
        for opponent in margins.keys() & conquerors.keys():
            theirs = sum(r.earned - DRAW for r in records[opponent].results if r.opponent == id)
            if theirs > margins[opponent]:
                conquerors[id].add(opponent)
    for through in level:
        for above in conquerors.values():
            if through in above:
                above |= conquerors[through]
    return {id: {c for c in above if id not in conquerors[c]} for id, above in conquerors.items()}


def _strength_of_opponents(level: list[str], records: Records) -> dict[str, Fraction]:
    """How well their opponents did, on average, in the games to which those opponents came.

    It is an average and not a sum, so that it costs nothing to be given the bot, a child who is
    away, or one who later goes home. Whoever has met nobody yet gets the benefit of the doubt.
    """
    known = {}
    for id in level:
        met = [r.opponent for r in records[id].results if r.both_came and r.opponent != BOT]
        if met:
            known[id] = mean(Fraction(records[o].half_points, records[o].games) for o in met)
    return dict.fromkeys(level, max(known.values(), default=Fraction())) | known


def _as_release_1_1_ranked(tournament: Tournament) -> list[Standing]:
    """Its `ended` event did not record the standings, and those that were announced must stay."""
    records = records_of(tournament)

    def merit(player_id: str) -> tuple[int, ...]:
        record = records[player_id]
        met = [(records[id].half_points, earned) for id, earned, _ in record.results if id != BOT]
        return (
            record.half_points,
            sum(theirs for theirs, _ in met),
            sum(theirs * earned for theirs, earned in met),
            -record.lead_balance,
        )

    ranked = enumerate(sorted(records, key=merit, reverse=True), start=1)
    return [Standing(rank, id, records[id].half_points) for rank, id in ranked]
