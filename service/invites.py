"""Invite codes, short enough for a child to type."""

import re
import secrets

from service.game import Millis
from service.game.clock import LONGEST_WAIT
from service.store import Store

#: No vowels, so no words; and nothing that looks like 0 or 1.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
LENGTH = 6
#: A code outlives the wait, so that a late friend hears that the table is full.
LIFETIME: Millis = 2 * LONGEST_WAIT


def reserve(store: Store, portal_id: str, game_id: str) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        if hold(store, portal_id, code, game_id):
            return code


def hold(store: Store, portal_id: str, code: str, game_id: str, age: Millis = 0) -> bool:
    name = f"{portal_id} {code}"
    return store.reservations.reserve("invite", name, game_id, LIFETIME - age) == game_id


def find(store: Store, portal_id: str, typed: str) -> str | None:
    code = re.sub(r"[\s\-\u2010-\u2015]", "", typed).upper()
    return store.reservations.find("invite", f"{portal_id} {code}")
