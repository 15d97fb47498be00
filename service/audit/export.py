"""The export: an ended game's whole log, with its seed, under the server's signature."""

from collections.abc import Sequence
from typing import Any

import rfc8785

from service.audit.chain import FORMAT, Entry
from service.audit.keys import Keyring
from service.game import Seed


def make_export(
    game_id: str, seed: Seed, entries: Sequence[Entry], keyring: Keyring
) -> dict[str, Any]:
    """It reveals the seed and every card, so the caller makes sure that the game has ended."""
    unsigned: dict[str, Any] = {
        "format": FORMAT,
        "game_id": game_id,
        "seed": seed.secret.hex(),
        "events": [entry.document() for entry in entries],
        "key_id": keyring.key_id,
    }
    return {**unsigned, "signature": keyring.sign(rfc8785.dumps(unsigned))}
