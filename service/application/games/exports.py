"""An ended game's signed export, made without holding up other requests however long it is."""

import threading
from collections.abc import Iterator

from service.application.access import Caller
from service.application.errors import GameNotOver, NoSuchGame
from service.application.games import queries
from service.application.operations.signing import open_own_keyring
from service.application.services import Services
from service.audit import export
from service.audit.keyring import Keyring
from service.cache import Cache
from service.eventsourcing.chain import Entry
from service.game import Event
from service.game.table import Table
from service.store.logs.paging import PAGE

#: Ed25519 needs the whole text in memory, so long logs are signed one at a time, and only once.
_signing = threading.Lock()
_signatures: Cache[tuple[str, str], str] = Cache(100)


def export_game(rami: Services, caller: Caller, game_id: str) -> bytes | Iterator[bytes]:
    """The export's JSON. A long one comes in pieces, each read from the log when it is needed."""
    table = queries.get_game(rami, caller, game_id)
    if not table.game.result:
        raise GameNotOver("The export shows every card. Ask again once the game has ended.")
    queries.spend_reading(rami, caller, table.version)
    return export_of(rami, table, open_keyring(rami))


def export_of(rami: Services, table: Table, keyring: Keyring) -> bytes | Iterator[bytes]:
    def events() -> Iterator[bytes]:
        return export.events_text(_whole_log(rami, table))

    envelope = export.Envelope(table.id, table.header.seed, keyring.key_id)
    if table.version <= PAGE:
        text = list(events())
        return b"".join(envelope.around(text, envelope.sign(text, keyring)))
    with _signing:
        if (signature := _signatures.get((table.hash, keyring.key_id))) is None:
            signature = envelope.sign(events(), keyring)
            _signatures.put((table.hash, keyring.key_id), signature)
    return envelope.around(events(), signature)


def _whole_log(rami: Services, table: Table) -> Iterator[list[Entry[Event]]]:
    """A game can be deleted while it is read. Signing the part would make it look tampered with."""
    last = None
    for page in rami.tables.pages(table):
        yield page
        last = page[-1].hash
    if last != table.hash:
        raise NoSuchGame


def open_keyring(rami: Services) -> Keyring:
    """Read each time, so that a rotation needs no restart."""
    path = rami.settings.signing_keys_file
    return Keyring.read(path) if path.exists() else open_own_keyring(path, rami.store)
