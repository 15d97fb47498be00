"""The signing key, which must be the same on every host of a store."""

from pathlib import Path

from service.audit.keyring import KeyFileError, Keyring
from service.store import Store

_IF_LOST = "If it is lost for good, go on with a new key: `rami keys rotate --lost`."


def open_own_keyring(path: Path, store: Store) -> Keyring:
    """Makes the store's first key file. Raises `KeyFileError` if it has had another."""
    if not path.exists() and store.signing_keys.key_ids():
        raise KeyFileError(
            f"This store has a signing key, but there is no key file at {path}."
            f" Copy it from another host or a backup. {_IF_LOST}"
        )
    keyring = Keyring.open(path)
    if not store.signing_keys.record(keyring.key_ids):
        raise _lacks_a_key(path)
    return keyring


def require_own_keys(path: Path, store: Store) -> None:
    """With any other key file, a backup would restore a store that refuses to start."""
    if path.exists() and set(store.signing_keys.key_ids()[:1]) - set(Keyring.read(path).key_ids):
        raise _lacks_a_key(path)


def _lacks_a_key(path: Path) -> KeyFileError:
    return KeyFileError(
        f"{path} lacks the newest signing key of this store."
        f" Copy the file from the host that has it. {_IF_LOST}"
    )
