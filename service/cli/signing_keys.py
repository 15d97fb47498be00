"""`rami keys`: the keys that sign exports."""

import json
import os
from contextlib import suppress
from pathlib import Path

import click

from service.audit import keyring as key_file
from service.audit.keyring import KeyFileError, Keyring
from service.cli import options
from service.runtime.settings import Settings, StartupError


@click.group()
def keys() -> None:
    """Show or rotate the keys that sign exports.

    They are kept in RAMI_SIGNING_KEYS_FILE, by default signing-keys.json in RAMI_DATA_DIR.
    """


@keys.command()
@options.data_dir
def show() -> None:
    """Print the public keys, current first, as `rami audit --keys` takes them."""
    keyring = Keyring.read(_key_file(Settings.from_env()))
    click.echo(json.dumps(keyring.public_jwks(), indent=2))


@keys.command()
@click.option(
    "--lost", is_flag=True, help="The key file is gone for good. Its public keys stay published."
)
@options.data_dir
def rotate(lost: bool) -> None:
    """Sign with a new key from now on.

    The old public key stays published, so old exports still verify. Nothing needs a restart.
    """
    # Imported here, so that `rami keys show` needs no server's packages.
    from service.cli.store import failures_in_one_line, running_store
    from service.store import STORE_ERRORS, Store, connect

    settings = Settings.from_env()
    with failures_in_one_line():
        if lost:
            with running_store(options.load_settings()) as store:
                keyring = _replace_lost(settings.signing_keys_file, store.signing_keys.key_ids())
                store.signing_keys.record(keyring.key_ids)
        else:
            keyring = key_file.rotate(_key_file(settings))
            # If the store is away, the next API process to start tells it.
            with suppress(StartupError, *STORE_ERRORS):
                Store(connect(settings.store_url())).signing_keys.record(keyring.key_ids)
    click.echo(f"Now signing with {keyring.key_id}\nRetired {keyring.retired[0]}")


def _replace_lost(path: Path, lost: list[str]) -> Keyring:
    if path.exists():
        return key_file.rotate(path, tuple(lost))
    if not lost:
        raise KeyFileError("This store has had no signing key. The server makes one as it starts.")
    return Keyring.open(path, tuple(lost))


def _key_file(settings: Settings) -> Path:
    """A missing one is not made here: the command was probably run in the wrong folder."""
    if not os.path.exists(path := settings.signing_keys_file):
        raise click.ClickException(
            f"There is no signing key file at {path}. The server makes it when it first"
            " starts; if it has, give its --data-dir, or its RAMI_SIGNING_KEYS_FILE."
        )
    return path
