"""`rami keys`: the keys that sign exports."""

import json
from pathlib import Path

import click

from service.audit import keyring as key_file
from service.audit.keyring import Keyring
from service.cli import options
from service.cli.store import failures_in_one_line
from service.runtime.settings import Settings


@click.group()
def keys() -> None:
    """Show or rotate the keys that sign exports.

    They are kept in RAMI_SIGNING_KEYS_FILE, by default signing-keys.json in RAMI_DATA_DIR.
    """


@keys.command()
@options.data_dir
@failures_in_one_line()
def show() -> None:
    """Print the public keys, current first, as `rami audit --keys` takes them."""
    click.echo(json.dumps(Keyring.read(_key_file()).public_jwks(), indent=2))


@keys.command()
@options.data_dir
@failures_in_one_line()
def rotate() -> None:
    """Sign with a new key from now on.

    The old public key stays published, so old exports still verify. Nothing needs a restart.
    """
    keyring = key_file.rotate(_key_file())
    click.echo(f"Now signing with {keyring.key_id}\nRetired {keyring.retired[0]}")


def _key_file() -> Path:
    """A missing one is not made here: the command was probably run in the wrong folder."""
    if not (path := Settings.from_env().signing_keys_file).exists():
        raise click.ClickException(
            f"There is no signing key file at {path}. The server makes it when it first"
            " starts; if it has, give its --data-dir, or its RAMI_SIGNING_KEYS_FILE."
        )
    return path
