"""Exports of games on the pure engine, honest and otherwise."""

import json
from pathlib import Path

import rfc8785

from service import game as g
from service.audit.export import Envelope, events_text, parse_export
from service.audit.keyring import Keyring
from service.audit.verify import verify_export
from service.eventsourcing import chain
from service.game.table import chained

KEYRING = Keyring.generate()
FIXTURES = Path(__file__).parents[1] / "fixtures/format-1/exports"
FIXTURE_KEYS = FIXTURES / "signing-keys.jwks"
RULES_2_FIXTURES = FIXTURES.parents[1] / "format-2/exports"
RULES_3_FIXTURES = FIXTURES.parents[1] / "format-3/exports"
#: The folder of each kept export, by its name.
KEPT = {path.stem: path.parent for path in sorted(FIXTURES.parents[1].glob("*/exports/*.json"))}


def entries_of(table):
    entries, previous = [], chain.origin(table.game.id)
    for event, at in table.log:
        entries += chained(table.game.seed, previous, len(entries), [event], at)
        previous = entries[-1].hash
    return entries


def make_export(game_id, seed, entries, keyring):
    envelope, events = Envelope(game_id, seed, keyring.key_id), list(events_text([entries]))
    return json.loads(b"".join(envelope.around(events, envelope.sign(events, keyring))))


def export_of(table, keyring=KEYRING):
    """As a client would have it, after a trip through JSON."""
    return make_export(table.game.id, table.game.seed, entries_of(table), keyring)


def remade(export, keyring=KEYRING):
    """What a dishonest server does: number, chain and sign the events again, with the real keys."""
    key = g.Seed(bytes.fromhex(export["seed"])).key("chain")
    previous, events = chain.origin(export["game_id"]), []
    for version, event in enumerate(export["events"], start=1):
        unhashed = {"version": version, **{name: event[name] for name in ("type", "at", "data")}}
        previous = chain.link(key, previous, unhashed)
        events.append({**unhashed, "hash": previous})
    return signed({**export, "events": events}, keyring)


def signed(document, keyring=KEYRING):
    unsigned = {**document, "key_id": keyring.key_id}
    del unsigned["signature"]
    return {**unsigned, "signature": keyring.sign(rfc8785.dumps(unsigned))}


def audit_of(export, trusted=(KEYRING.key_id,), receipts=(), entropy=None):
    read = parse_export(json.dumps(export))
    return verify_export(read, trusted, receipts, entropy)


def fixture(name):
    return json.loads((KEPT[name] / f"{name}.json").read_text())
