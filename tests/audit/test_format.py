"""docs/format.md is true, and exports made in format 1 verify for ever."""

import json
import re
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import assume, given

from service import game as g
from service.audit.keyring import Keyring
from service.audit.origin import read_key_ids
from service.audit.reading import Unreadable
from service.game.events import EVENT_TYPES
from tests.audit import second_verifier
from tests.audit.exports import (
    KEPT,
    RULES_3_FIXTURES,
    audit_of,
    export_of,
    fixture,
    make_export,
    remade,
)
from tests.audit.second_ledger_verifier import verify_bundle
from tests.audit.second_verifier import canonical, mac
from tests.audit.tampering import seeded, tampered
from tests.cli.auditor import Auditor
from tests.game.chance import chance_games

PAGE = (Path(__file__).parents[2] / "docs/format.md").read_text(encoding="utf-8")
VECTORS = dict(re.findall(r"^\| (.+) \| `(.+)` \|$", PAGE.partition("## Test vectors")[2], re.M))
EXPORT = json.loads(re.search(r"```json\n(.+?)```", PAGE, re.S)[1])
SEED = g.Seed(bytes(range(32)))
KEYRING = Keyring(Ed25519PrivateKey.from_private_bytes(bytes(range(32, 64))))

RESULTS = {
    "abandoned": g.Ended(None, "abandoned"),
    "cancelled": g.Ended(None, "cancelled"),
    "example-game": g.Ended(2, "points"),
    "level-1-chameleon": g.Ended(1, "points"),
    "level-2-timeouts": g.Ended(3, "forfeit"),
    "level-3-shuffled": g.Ended(0, "points"),
    "stalemates": g.Ended(None, "stalemate"),
    "blind-deal": g.Ended(0, "points"),
    "asked-again": g.Ended(0, "points"),
    "always-ready": g.Ended(2, "points"),
    "nobody-ready": g.Ended(None, "cancelled"),
    "tournament-no-show": g.Ended(None, "cancelled"),
}
#: For each export, a field or option that it sets.
RULES_3 = {
    "away-and-back": "creator_id",
    "bots-and-a-pause": "round_pause_ms",
    "practice-with-a-hint": "practice",
    "ready-when-online": "ready_when_online",
    "rematch": "rematch_of",
    "tournament-game": "tournament_id",
}


@pytest.mark.parametrize(
    ("shuffle", "mixed"),
    [
        (
            lambda seed, *given: g.Seed(seed).shuffle(*given),
            lambda seed, sent: g.Seed(seed).mixed_with(sent).secret,
        ),
        (second_verifier.shuffle, second_verifier.mixed),
    ],
)
def test_the_vectors_are_right(shuffle, mixed):
    def shuffled(items, counter, seed=SEED.secret):
        return " ".join(map(str, shuffle(seed, items, counter)))

    with_entropy = mixed(SEED.secret, ["ab" * 32, None, "01" * 32])
    first, second = EXPORT["events"][:2]
    covered = first["hash"].encode() + canonical({k: v for k, v in second.items() if k != "hash"})
    assert mac(SEED.key("chain"), covered).hex() == second["hash"]
    worked_out = {
        "Chain key": SEED.key("chain").hex(),
        "Shuffle key": SEED.key("shuffle").hex(),
        "Block 0 of counter 1": mac(SEED.key("shuffle"), bytes([0, 0, 0, 1, 0, 0, 0, 0])).hex(),
        "Four seats, counter 0": shuffled(range(4), 0),
        "Level 1's cards, counter 1": shuffled(g.LEVELS[1].deck, 1),
        "Level 2's cards, counter 2": shuffled(g.LEVELS[2].deck, 2),
        "Mixed seed: 32 bytes of `ab`, no entropy, 32 bytes of `01`": with_entropy.hex(),
        "Level 1's cards from that mixed seed, counter 1": shuffled(
            g.LEVELS[1].deck, 1, with_entropy
        ),
        "Mixed seed: two seats, no entropy": mixed(SEED.secret, [None, None]).hex(),
        "What event 2's hash covers": covered.decode(),
        "The signing key's `x`": KEYRING.public_jwks()["keys"][0]["x"],
    }
    assert worked_out == VECTORS


def test_the_export_on_the_page_is_sound_and_is_what_the_server_would_make():
    second_verifier.verify(EXPORT)
    audit = audit_of(EXPORT, [KEYRING.key_id])
    assert audit.finding is None
    assert json.loads(json.dumps(make_export("demo", SEED, audit.entries, KEYRING))) == EXPORT


def test_the_bundle_on_the_page_is_sound_and_enters_that_export(tmp_path):
    text = re.search(r"```jsonl\n(.+?)```", PAGE, re.S)[1]
    lines = [json.loads(line) for line in text.splitlines()]
    verify_bundle(lines)
    assert lines[1]["game_hash"] == EXPORT["events"][-1]["hash"]
    assert Auditor(tmp_path, KEYRING.public_jwks())(text, EXPORT).status == 0


@pytest.mark.parametrize(("name", "kind"), EVENT_TYPES.items())
def test_the_page_lists_every_field_of_every_event(name, kind):
    [row] = re.findall(rf"^\| [^|]*`{name}`(?:, `\w+`)? \| (`.+) \|$", PAGE, re.M)
    assert set(kind.__struct_fields__) <= set(re.findall(r"`(\w+)`", row))


@pytest.mark.parametrize("name", RESULTS)
def test_a_kept_export_still_verifies(name):
    with (KEPT[name] / "signing-keys.jwks").open("rb") as keys:
        audit = audit_of(fixture(name), read_key_ids(keys))
    assert (audit.finding, audit.entries[-1].event) == (None, RESULTS[name])
    second_verifier.verify(fixture(name))


@pytest.mark.parametrize("name", RULES_3)
def test_a_kept_export_of_rules_3_still_verifies_with_its_bots(name, tmp_path):
    export, keys = fixture(name), (RULES_3_FIXTURES / "signing-keys.jwks").read_text()
    created = export["events"][0]["data"]
    assert created["rules_version"] == 3
    fields = [created["options"], *(event["data"] for event in export["events"])]
    assert any(each.get(RULES_3[name]) for each in fields)

    audited = Auditor(tmp_path, keys)(export)

    assert (audited.status, "sound, origin verified" in audited.text) == (0, True)
    second_verifier.verify(export)


def test_the_kept_exports_hold_every_type_of_event():
    assert set(KEPT) == {*RESULTS, *RULES_3}
    assert {event["type"] for name in KEPT for event in fixture(name)["events"]} == set(EVENT_TYPES)


def the_second_verifier_accepts(export):
    try:
        second_verifier.verify(export)
    except (AssertionError, LookupError, TypeError, ValueError):
        return False
    return True


def test_the_second_verifier_accepts_every_honest_game():
    assert [
        t.game.id for t in chance_games() if not the_second_verifier_accepts(export_of(t))
    ] == []


@pytest.mark.parametrize("level", g.LEVELS.values(), ids=g.LEVELS)
def test_the_second_verifier_lays_every_winning_hand_down_the_same_way(level):
    for hand, (runs, chameleon_as) in g.winning_hands(level).items():
        assert second_verifier.layout(level.number, hand) == (list(map(list, runs)), chameleon_as)


@seeded
@given(tampered())
def test_both_verifiers_agree_on_what_a_dishonest_server_signs(case):
    """Some changes give another legal game, so failing is not the property: agreeing is."""
    export, version = case
    try:
        finding = audit_of(export := remade(export)).finding
    except Unreadable:
        assume(False)
    # The second verifier takes the set-up and the types of values on trust.
    assume(version > 1 and not (finding and finding.check == "form"))
    assert the_second_verifier_accepts(export) == (finding is None)
