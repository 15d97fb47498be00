"""Games with bots, as a release played them. They are evidence: never record them again.

A move is the pile (`s` or `d`) and the card discarded, so `s19` draws from the stock and
discards the 19. Among the `bots`, `null` is a person.
"""

import json
from pathlib import Path

from service import game as g

PILES = {"s": "stock", "d": "discard"}


def recordings(name):
    lines = (Path(__file__).parent / "recorded" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def dealt(recording):
    draft = g.Draft(g.Game(g.Seed(recording["seed"].to_bytes(32))), now=0)
    entropy = recording.get("entropy")
    start = "when_ready" if entropy else "when_full"
    options = g.Options(turn_over=recording["turn_over"], start=start)
    level, players, rules = recording["level"], len(recording["bots"]), 2 if entropy else 1
    g.play(draft, g.Create("game", level, players, options, rules_version=rules))
    for difficulty in recording["bots"]:
        g.play(draft, g.Join(None if difficulty else "child", difficulty))
    if entropy:
        g.play(draft, g.Ready(draft.game.seat_of("child"), entropy))
    return draft


def turns(draft, recording):
    """Plays the recording on the draft. Before each turn, gives the round's events and the move."""
    for move in recording["moves"].split():
        seat, pile, card = draft.game.turn.seat, PILES[move[0]], move[1:]
        yield draft.events[draft.game.round.dealt_version - 1 :], (pile, card)
        g.play(draft, g.Draw(seat, pile))
        g.play(draft, g.Discard(seat, card))
    assert draft.game.result
