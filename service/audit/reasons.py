"""The referee's findings, in plain words. Cards go in a finding's detail, never in its summary."""

from service import game as g
from service.audit.findings import Finding
from service.audit.quoting import excerpt, quoted, word
from service.eventsourcing.chain import Entry
from service.times import to_timestamp

_NOUNS = {
    "created": "the making of the table",
    "joined": "a seat being taken",
    "left": "a player leaving",
    "readied": "a player being ready",
    "went_away": "a player going away",
    "came_back": "a player coming back",
    "dealt": "a deal",
    "hinted": "a hint",
    "drew": "a draw",
    "reshuffled": "the discard pile being turned over",
    "discarded": "a discard",
    "rami": "a call of Rami",
    "timed_out": "a timeout",
    "forfeited": "a forfeit",
    "stalemate": "a stalemate",
    "ended": "the end of the game",
}

#: By event type and field, or else by field alone.
_WRONG_FIELD = {
    "dealt.leader": "The wrong seat leads.",
    "drew.card": "The card drawn is not the top card of its pile.",
    "reshuffled.stock": "The new stock is not what turning the discard pile over gives.",
    "discarded.card": "A seat that times out or forfeits must discard the card that it drew.",
    "rami.runs": "The runs laid down are not those of the seat's hand.",
    "forfeited.cards": "The cards put under the stock are not the seat's hand.",
    "ended.winner": "The winner is not the one that the play gives.",
    "ended.reason": "The game did not end for this reason.",
    "seat": "The event names the wrong seat.",
}


def time_goes_back(version: int, at: g.Millis, before: g.Millis) -> Finding:
    summary = f"The time goes back, from {to_timestamp(before)} to {to_timestamp(at)}."
    return Finding("rules", version, summary)


def time_differs(version: int, at: g.Millis, move_at: g.Millis) -> Finding:
    summary = (
        f"The event is dated {to_timestamp(at)}, but belongs to a move"
        f" made at {to_timestamp(move_at)}."
    )
    return Finding("rules", version, summary)


def cut_short(version: int) -> Finding:
    return Finding("rules", version, "The event is missing: the log stops in the middle of a move.")


def uncaused(version: int, event: g.Event) -> Finding:
    return Finding("rules", version, f"Nothing in the play leads to {_NOUNS[event.type]} here.")


def refused(game: g.Game, entry: Entry[g.Event], refusal: g.Refusal) -> Finding:
    version, event, detail = game.version + 1, entry.event, ""
    match refusal, event:
        case g.NotYourTurn(), g.Drew(seat) | g.Discarded(seat) if game.turn:
            summary = f"Seat {seat} plays, but it is seat {game.turn.seat}'s turn."
        case g.WrongPhase(), g.Drew(seat):
            summary = f"Seat {seat} draws twice in one turn."
        case g.WrongPhase(), g.Discarded(seat):
            summary = f"Seat {seat} discards without having drawn."
        case g.CardNotInHand(), g.Discarded(seat, card):
            summary = f"Seat {seat} discards a card that it does not hold."
            detail = f"It discards {word(card)}, and holds {' '.join(game.round.hands[seat])}."
        case g.NotRami(), g.Discarded(seat, card):
            version += 1  # The call comes after the discard.
            summary = f"Seat {seat} calls Rami without a winning hand."
            detail = f"It holds {' '.join(g.without(game.round.hands[seat], card))}."
        case g.NotDue(), _:
            summary = (
                f"Time has not run out: it is {to_timestamp(entry.at)},"
                f" and the limit is {to_timestamp(g.expires_at(game) or 0)}."
            )
        case g.InvalidSetup(), _:
            summary, detail = "The rules do not allow this set-up.", excerpt(str(refusal))
        case _:
            summary = f"The rules do not allow {_NOUNS[event.type]} here."
            # The engine's message goes on with advice for a player.
            detail = excerpt(str(refusal).partition(". ")[0].rstrip(".")) + "."
    return Finding("rules", version, summary, detail)


def differs(version: int, found: g.Event, expected: g.Event, after: g.Game) -> Finding:
    if found.type != expected.type:
        summary = f"The rules call for {_NOUNS[expected.type]} here, not {_NOUNS[found.type]}."
        return Finding("rules", version, summary)
    name = next(n for n in found.__struct_fields__ if getattr(found, n) != getattr(expected, n))
    has, should = getattr(found, name), getattr(expected, name)
    if name == "next":
        summary = _wrong_turn(has, should)
    elif isinstance(expected, g.Dealt) and name in ("hands", "face_up", "stock"):
        source = "script" if expected.round <= len(after.deals) else "seed"
        summary = f"The deck is stacked: this is not the deal that the {source} gives."
    else:
        general = _WRONG_FIELD.get(name, "The event is not what the rules give.")
        summary = _WRONG_FIELD.get(f"{found.type}.{name}", general)
    detail = f"Its `{name}` is {quoted(has)}, and should be {quoted(should)}."
    return Finding("rules", version, summary, detail)


def _wrong_turn(has: g.Next | None, should: g.Next | None) -> str:
    if should is None:
        return "Play goes on, although the round is over."
    if has is None:
        return "Play stops, although the round is not over."
    if has.seat != should.seat:
        return "The turn passes to the wrong seat."
    return "The next turn's deadline is not what the game's clock gives."
