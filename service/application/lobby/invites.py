"""Invite codes, short enough for a child to type and fit for one to read aloud."""

import re
import secrets
import unicodedata

from service.application.services import Services
from service.game import Event
from service.game.table import Table
from service.store import Store

#: No vowels, so no words; and no look-alikes: 0/O, 1/I/L, B/8, Z/2, S/5, G/6.
ALPHABET = "CDFHJKMNPQRTVWX3479"
LENGTH = 6

#: Digits that can be read as letters.
_AS_LETTERS = str.maketrans("3479V", "EATGU")
#: What is rude in French or English, and can be spelt with that alphabet.
_RUDE = re.compile(
    # English
    "WTF|TFU|GTF|MF|FU|F[CKQX]|PHU?[CKQ]|[CK]U?NT|CUM|D[CK]K|DA?MN|CRA?P|TWA?T|WA?NK|FA[GP]|FG"
    "|NG[AGR]|KK|XX|PRN|PRC?K|RAPE|RTD|JE?RK|TURD|FART|PEE|HATE|DEAD|THC|VD"
    # French
    "|PD|PED|FDP|NTM|N[QK]|TG|ME?RD|PTN|PUT|PET|PQ|QQ|[CK]U|CACA|KAKA|DTC|TDC|VTF|WC|NEG|NU[DE]"
)


def new_code(length: int = LENGTH) -> str:
    while True:
        number, base = secrets.randbelow(len(ALPHABET) ** length), len(ALPHABET)
        code = "".join([ALPHABET[number // base**place % base] for place in range(length)])
        if not _RUDE.search(code) and not _RUDE.search(code.translate(_AS_LETTERS)):
            return code


def as_issued(typed: str) -> str:
    """A typed code without its case, spaces, punctuation or invisible characters."""
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed[:200]).upper())


def reserve(store: Store, portal_id: str, game_id: str) -> str:
    while not store.invite_codes.hold(portal_id, code := new_code(), game_id):
        pass
    return code


class Invites:
    """A code is reserved before its log begins, so only a replay has work for this subscriber."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def wants(self, table: Table, event: Event) -> bool:
        return False

    def apply(self, table: Table) -> None:
        if code := table.header.invite_code:
            age = self._store.clock.now() - table.game.created_at
            self._store.invite_codes.hold(table.header.portal_id, code, table.id, age)


def sweep(rami: Services) -> None:
    def code_of(game_id: str) -> tuple[str, str] | None:
        if (table := rami.tables.find(game_id)) and table.header.invite_code:
            return table.header.portal_id, table.header.invite_code
        return None

    rami.store.invite_codes.sweep(code_of)
