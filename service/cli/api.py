"""`rami api`: the API alone."""

import errno
import os
import socket
import sys

import click

from service.application.operations.signing import open_own_keyring
from service.archive import Archive
from service.cli import options
from service.runtime.settings import Settings, StartupError
from service.store import Store
from service.store.operations.health import is_store_loading


@click.command()
@options.listening
@options.data_dir
def api(host: str, port: int, processes: int) -> None:
    """Serve the API and the web table, against RAMI_REDIS_URL."""
    settings = options.load_settings()
    with listen(host, port) as listener:
        check_unless_loading(settings, settings.store_url())
        click.echo(f"The Rami API is at {address_of(listener)}")
        listener.set_inheritable(True)
        os.execv(sys.executable, server_command(listener, processes))


def check_unless_loading(settings: Settings, store_url: str) -> bool:
    """Refuse a wrong set-up in one line. False if Redis is loading, which the API waits for."""
    if is_store_loading(store_url):
        return False
    store = Store.open(store_url, may_forget=settings.temporary)
    open_own_keyring(settings.signing_keys_file, store)
    Archive.open(settings, store)
    return True


def server_command(listener: socket.socket, processes: int) -> list[str]:
    return python_module("service.cli.api_server", str(listener.fileno()), str(processes))


def python_module(name: str, *args: str) -> list[str]:
    # -P, so that a `service` folder in the working directory is not taken for ours.
    return [sys.executable, "-P", "-m", name, *args]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise StartupError(f"Port {port} is in use. Choose another with --port.") from None
        raise StartupError(f"Cannot listen on {host}, port {port}: {error}") from None


def address_of(listener: socket.socket) -> str:
    """Where a browser on this machine finds it."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
