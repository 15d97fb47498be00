"""`rami keys`: the keys that sign exports."""

import json
from collections.abc import Callable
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
    click.echo(json.dumps(_with_key_file(Keyring.read).public_jwks(), indent=2))


@keys.command()
@options.data_dir
def rotate() -> None:
    """Sign with a new key from now on.

    The old public key stays published, so old exports still verify. Nothing needs a restart.
    """
    keyring = _with_key_file(key_file.rotate)
    click.echo(f"Now signing with {keyring.key_id}\nRetired {keyring.retired[0]}")


def _with_key_file(action: Callable[[Path], Keyring]) -> Keyring:
    try:
        path = Settings.from_env().signing_keys_file
        # A missing key file is not created here: the command was probably run in the wrong folder.
        if not path.exists():
            raise KeyFileError(
                f"There is no signing key file at {path}. The server makes it when it first"
                " starts; if it has, give its --data-dir, or its RAMI_SIGNING_KEYS_FILE."
            )
        return action(path)
    except (KeyFileError, StartupError, OSError) as error:
        raise click.ClickException(str(error)) from None
