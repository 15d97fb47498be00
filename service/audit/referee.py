"""Holds a log against the rules, by playing the game again.

Each event that a player or the clock can cause gives away its command. The engine is asked for that
command's events, and the log must go on with exactly those. So the rules are written only once,
and the deals, deadlines and scores are all checked by the same comparison.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from service import game as g
from service.audit import reasons
from service.audit.findings import Finding
from service.eventsourcing.chain import Entry
from service.game.versions import BOTS_VERSION


def check_rules(seed: g.Seed, entries: Sequence[Entry[g.Event]]) -> Finding | None:
    """The first event that the rules do not allow. The log may stop between two commands."""
    first = entries[0].event if entries else None
    game = g.Game(seed, origin=first.origin) if isinstance(first, g.Created) else g.Game(seed)
    while game.version < len(entries):
        outcome = _play_next(game, entries)
        if isinstance(outcome, Finding):
            return outcome
        game = outcome
    return None


def _play_next(game: g.Game, entries: Sequence[Entry[g.Event]]) -> g.Game | Finding:
    entry, version = entries[game.version], game.version + 1
    following = entries[version].event if version < len(entries) else None
    if game.result:
        return Finding("rules", version, "The log goes on after the game has ended.")
    if entry.at < game.updated_at:
        return reasons.time_goes_back(version, entry.at, game.updated_at)
    if (command := _command_behind(entry.event, following, game)) is None:
        return reasons.uncaused(version, entry.event)
    draft = g.Draft(game, entry.at)
    try:
        g.play(draft, command)
    except g.Refusal as refusal:
        return reasons.refused(game, entry, refusal)
    if not draft.events and isinstance(command, g.NotePresence | g.AskForHint):
        return reasons.uncaused(version, entry.event)
    if not draft.events:
        twice = "takes a second seat" if isinstance(command, g.Join) else "is ready already"
        return Finding("rules", version, f"A player {twice}.")
    if following is None and isinstance(entry.event, g.Discarded) and entry.event.next is None:
        # Only the missing event could tell a call of Rami from a forfeit.
        return reasons.cut_short(version + 1)
    match entry.event, draft.events[0]:
        case g.Created(bots_version=bots), g.Created() as own if (
            bots > BOTS_VERSION and own.rules_version > 1
        ):
            # A later release may have stronger bots, which play by the same rules.
            draft.events[0] = replace(own, bots_version=bots)
    return _compare(draft, entries, version) or draft.game


def _command_behind(event: g.Event, following: g.Event | None, game: g.Game) -> g.Command | None:
    match event, following:
        case g.Drew(seat, pile), _:
            return g.Draw(seat, pile)
        case g.Discarded(seat, card, None), g.Rami():
            return g.CallRami(seat, card)
        case g.Discarded(seat, _, None), g.Forfeited(_, "resigned" | "removed" as reason):
            return g.Forfeit(seat, reason)
        case g.Discarded(seat, card), _:
            return g.Discard(seat, card)
        case g.Hinted(seat), _:
            return g.AskForHint(seat)
        case g.TimedOut(), _:
            return g.Expire()
        case g.Created() as made, _:
            deals = made.deals or ()
            return g.Create(
                made.game_id,
                made.level,
                made.players,
                made.options,
                deals,
                made.leader,
                made.rules_version,
                made.practice,
            )
        case g.Joined(seat, player_id, difficulty, ready_when_online, always_ready), _:
            return g.Join(player_id or None, difficulty, seat, ready_when_online or always_ready)
        case g.Readied(seat, entropy), _:
            return g.Ready(seat, entropy)
        case g.WentAway(seat) | g.CameBack(seat), _:
            return g.NotePresence(seat, present=isinstance(event, g.CameBack))
        case g.Left(reason="not_ready"), _:
            return g.Expire()
        case g.Left(seat), _:
            return g.Leave(seat)
        case g.Forfeited(seat, "resigned" | "removed" as reason), _:
            return g.Forfeit(seat, reason)
        case g.Ended(_, "cancelled"), _:
            return g.Cancel()
        case g.Ended(_, "abandoned"), _ if game.status == "waiting":
            return g.Expire()
    return None


def _compare(draft: g.Draft, entries: Sequence[Entry[g.Event]], first: int) -> Finding | None:
    for version, expected in enumerate(draft.events, start=first):
        if version > len(entries):
            return reasons.cut_short(version)
        entry = entries[version - 1]
        if entry.event != expected:
            return reasons.differs(version, entry.event, expected, draft.game)
        if entry.at != draft.now:
            return reasons.time_differs(version, entry.at, draft.now)
    return None
