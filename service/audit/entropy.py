"""Whose entropy went into a game's deals, and whether a player can be sure that they were blind."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from service import game as g
from service.audit.findings import Finding
from service.eventsourcing.chain import Entry


class Blindness(NamedTuple):
    #: Whether the server was bound to its seed before it learnt the player's entropy.
    confirmed: bool
    reason: str


def entropy_in_the_deal(entries: Sequence[Entry[g.Event]]) -> dict[int, Entry[g.Event]]:
    """By seat, the `readied` whose entropy the shuffles follow from. Empty if nothing was dealt."""
    game, readied = g.Game(g.Seed(b"")), {}
    for entry in entries:
        match entry.event:
            case g.Readied(seat):
                readied[seat] = entry
            case g.Dealt():
                return {seat: last for seat, last in readied.items() if game.seats[seat].entropy}
        game = g.evolve(game, entry.event, entry.at)
    return {}


def check_entropy(entropy: str, entries: Sequence[Entry[g.Event]]) -> Finding | None:
    if any(_holds(entry, entropy) for entry in entries):
        return None
    summary = (
        "The log does not hold your entropy. The server dropped or replaced it, unless it was"
        " for another game, was refused, or was sent when you were ready already."
    )
    return Finding("receipt", None, summary)


def blindness(entropy: str, seen: Iterable[int], entries: Sequence[Entry[g.Event]]) -> Blindness:
    """The log must be sound and hold the entropy. `seen` are the versions of matching receipts."""
    mine = [entry for entry in entropy_in_the_deal(entries).values() if _holds(entry, entropy)]
    if not mine:
        return _unconfirmed("no cards were dealt with your entropy")
    if isinstance(created := entries[0].event, g.Created) and created.scripted:
        return _unconfirmed("deals were scripted")
    sent = next(entry.version for entry in entries if _holds(entry, entropy))
    if not (before := [version for version in seen if version < sent]):
        return _unconfirmed(f"that takes a receipt (--seen) from before event {sent}")
    if sent < min(entry.version for entry in mine):
        return _unconfirmed(f"the server knew your entropy from event {sent}, then seats changed")
    dealt = next(entry.version for entry in entries if isinstance(entry.event, g.Dealt))
    # Whatever the server wrote once it knew the entropy was a chance to pick among deals.
    others = [version for version in range(max(before) + 1, dealt) if version != sent]
    if not others:
        return Blindness(True, "The deal was blind: all but your entropy was fixed beforehand.")
    return Blindness(
        True,
        "The deal was blind, unless the server forged, or was in league with, a player who"
        f" came or was ready after your receipt (from event {others[0]}).",
    )


def _holds(entry: Entry[g.Event], entropy: str) -> bool:
    return isinstance(entry.event, g.Readied) and entry.event.entropy == entropy


def _unconfirmed(why: str) -> Blindness:
    return Blindness(False, f"The deal is not confirmed blind: {why}.")
