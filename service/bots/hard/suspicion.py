"""What a rival is probably collecting, judged by what it took, left and discarded.

Each winning hand is a story: "it holds these cards of it, and waits for those". A story is
likelier the more cards it has the rival hold, and unlikely if the rival waits for a card that it
has just turned down.
"""

from typing import NamedTuple

from service.bots.arithmetic import Total, total
from service.bots.hard.memory import Memory, Player
from service.bots.hard.ways import ByRank, ways_to_win
from service.bots.masks import Mask, each, mask_of, rank_of
from service.game import RANK

#: How much likelier a story is for each card held. Hands improve, so this grows turn by turn.
KEEPING = 4.0
KEEPING_PER_TURN = 2.0
#: A card taken from the discard pile was chosen, so it counts for more than one that was dealt.
CHOSEN = 3.0
#: How likely it is to wait for a card that it just left face up, or just discarded.
AFTER_PASSING_OVER = 0.25
AFTER_DISCARDING = 0.02
#: Plans change, so that evidence fades by this much a turn.
FADING = 0.1
#: No story is ruled out, since people do odd things. It also keeps every divisor above zero.
DOUBT = 1e-4


class Suspicion(NamedTuple):
    """For each card, the chance that the rival..."""

    wants: ByRank
    wins_with: ByRank
    #: Holds it as part of a run, and so will not let it go.
    keeps: ByRank


def suspect(memory: Memory, rival: Player, total: Total = total) -> Suspicion:
    held, awaited = [DOUBT] * len(RANK), [0.0] * len(RANK)
    keeping = KEEPING + KEEPING_PER_TURN * rival.turns
    for card in each(mask_of(memory.level.deck)):
        chance = memory.chance_held_by(rival, card)
        held[rank_of(card)] += chance * keeping * (CHOSEN if card & rival.taken else 1)
        awaited[rank_of(card)] = (1 - chance) * _interest(rival, card)
    either = [h + a for h, a in zip(held, awaited, strict=True)]
    stories = ways_to_win(memory.level, either, total)
    complete = ways_to_win(memory.level, held, total)
    # It has not called Rami, so the stories in which it holds every card are false.
    possible = stories.total - complete.total
    suspicion = Suspicion([], [], [])
    for rank in range(len(RANK)):
        # Take this card's own weight out, to leave that of the other cards in its stories.
        others, others_held = stories.using[rank] / either[rank], complete.using[rank] / held[rank]
        suspicion.wants.append(awaited[rank] * others / possible)
        suspicion.wins_with.append(awaited[rank] * others_held / possible)
        suspicion.keeps.append(held[rank] * (others - others_held) / possible)
    return suspicion


def _interest(rival: Player, card: Mask) -> float:
    interest = 1.0
    if card in rival.passed_over:
        interest = AFTER_PASSING_OVER + FADING * (rival.turns - rival.passed_over[card])
    if card in rival.discarded:
        interest = min(interest, AFTER_DISCARDING + FADING * (rival.turns - rival.discarded[card]))
    return min(interest, 1.0)
