"""The audit: every check, over a stored log or over an export."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from service.audit.bot_replay import BotReplay, replay_bots
from service.audit.entries import read_entries
from service.audit.entropy import Blindness, blindness, check_entropy
from service.audit.export import Export, respelled
from service.audit.findings import Finding, earliest
from service.audit.origin import check_signature
from service.audit.quoting import word
from service.audit.reading import Unreadable
from service.audit.referee import check_rules
from service.audit.respelling import SAVE_AS_SENT
from service.eventsourcing.chain import Entry, link, origin
from service.game import Created, Ended, Event, Seed, data_of


class Receipt(NamedTuple):
    """An event's hash, as someone saw it during play."""

    version: int
    hash: str


@dataclass(frozen=True, repr=False)
class Audit:
    #: `None` when the export is sound.
    finding: Finding | None
    #: The entries before the first bad one.
    entries: Sequence[Entry[Event]]
    #: Whether one of the trusted keys signed the export as it stands.
    origin_verified: bool
    #: Of a sound export, when a player gave the entropy that they sent.
    blindness: Blindness | None = None
    #: If the bots were replayed, which is done only when nothing else is wrong.
    bots: BotReplay | None = None
    #: The whole log, if nothing is wrong with it but perhaps a bot's move.
    legal: Sequence[Entry[Event]] = ()


def verify_log(game_id: str, seed: Seed, entries: Sequence[Entry[Event]]) -> Finding | None:
    """The first fault in a log's commitment, chain or play. The game need not have ended."""
    if finding := _check_opening(game_id, seed, entries):
        return finding
    broken = _check_chain(game_id, seed, entries)
    return earliest(broken, check_rules(seed, _before(broken, entries)))


def verify_export(
    export: Export,
    trusted: Collection[str] | None = None,
    receipts: Iterable[Receipt] = (),
    entropy: str | None = None,
    replays_bots: bool = False,
) -> Audit:
    """`trusted` holds the ids of the server's keys. `entropy` is what one player sent.

    Raises `Unreadable` if a client has rewritten the export beyond recovery.
    """
    receipts, unsigned = list(receipts), check_signature(export, trusted)
    if unsigned and check_signature(export, None):
        export = _as_the_server_wrote_it(export)
        unsigned = check_signature(export, trusted)
    entries, malformed = read_entries(export.events)
    in_the_log = earliest(
        malformed,
        verify_log(export.game_id, export.seed, entries),
        _check_ending(entries),
        *(_check_receipt(receipt, entries) for receipt in receipts),
    )
    origin_verified = trusted is not None and unsigned is None
    # Any change breaks the signature too. A bad event is reported first, since it shows where.
    finding = in_the_log or unsigned or (check_entropy(entropy, entries) if entropy else None)
    if finding:
        return Audit(finding, _before(in_the_log, entries), origin_verified)
    bots = replay_bots(export.seed, entries) if replays_bots else None
    if bots and bots.finding:
        before = _before(bots.finding, entries)
        return Audit(bots.finding, before, origin_verified, bots=bots, legal=entries)
    blind = blindness(entropy, [seen.version for seen in receipts], entries) if entropy else None
    return Audit(None, entries, origin_verified, blind, bots, legal=entries)


def _as_the_server_wrote_it(export: Export) -> Export:
    usual = respelled(export)
    first, _ = read_entries(usual.events[:1])
    has_other_time = first and usual.events[0]["at"] != export.events[0]["at"]
    if has_other_time and _check_chain(export.game_id, export.seed, first):
        raise Unreadable(f"A client has rewritten the export's times, with a loss. {SAVE_AS_SENT}")
    return usual


def _check_opening(game_id: str, seed: Seed, entries: Sequence[Entry[Event]]) -> Finding | None:
    created = entries[0].event if entries else None
    if not isinstance(created, Created):
        return Finding("rules", 1, "The log does not start with the making of the table.")
    if created.game_id != game_id:
        summary = f"The log is of game {word(created.game_id)}, not of game {word(game_id)}."
        return Finding("chain", 1, summary)
    if created.seed_commitment != seed.commitment:
        return Finding("seed", 1, "The seed is not the one that the server committed to.")
    return None


def _check_chain(game_id: str, seed: Seed, entries: Sequence[Entry[Event]]) -> Finding | None:
    key, previous = seed.chain_key, origin(game_id)
    for version, entry in enumerate(entries, start=1):
        if entry.version != version:
            summary = (
                f"The event in this place is numbered {entry.version}:"
                " events have been dropped, repeated or moved."
            )
            return Finding("chain", version, summary)
        unhashed = entry.document(data_of(entry.event))
        del unhashed["hash"]
        if link(key, previous, unhashed) != entry.hash:
            return Finding("chain", version, "The event has been changed: its hash does not match.")
        previous = entry.hash
    return None


def _check_ending(entries: Sequence[Entry[Event]]) -> Finding | None:
    if entries and isinstance(entries[-1].event, Ended):
        return None
    summary = "The event is missing: the log stops before the game has ended."
    return Finding("rules", len(entries) + 1, summary)


def _check_receipt(receipt: Receipt, entries: Sequence[Entry[Event]]) -> Finding | None:
    if receipt.version > len(entries):
        summary = f"This event was seen during play, but the log stops at event {len(entries)}."
    elif entries[receipt.version - 1].hash != receipt.hash:
        summary = (
            "Its hash is not the one seen during play: this event or an earlier one was"
            " rewritten, or the receipt is from another game."
        )
    else:
        return None
    return Finding("receipt", receipt.version, summary)


def _before(finding: Finding | None, entries: Sequence[Entry[Event]]) -> Sequence[Entry[Event]]:
    return entries[: finding.version - 1] if finding and finding.version else entries
