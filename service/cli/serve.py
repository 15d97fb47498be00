"""`rami serve`: everything on one machine."""

from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException

import click

from service.audit.keys import Keyring
from service.cli import options
from service.cli.api import address_of, listen, python_module, server_command
from service.cli.private_redis import start_private_redis
from service.cli.supervisor import Supervisor
from service.settings import STORE_URL_FILE
from service.store import Store
from service.store.connection import connect_to_queue


@click.command()
@options.listening
@click.option("--workers", type=click.IntRange(1), default=1, show_default=True, help="RQ workers.")
@options.data_dir
def serve(host: str, port: int, processes: int, workers: int) -> None:
    """Run the store, the API and the workers.

    Uses RAMI_REDIS_URL if it is set, and otherwise starts a private Redis in the data folder.
    """
    settings = options.load_settings()
    with ExitStack() as exits, Supervisor(settings.data_dir) as supervisor:
        listener = exits.enter_context(listen(host, port))
        Keyring.open(settings.signing_keys_file)
        if settings.redis_url:
            store_url = queue_url = settings.redis_url
        else:
            store_url, queue_url = start_private_redis(supervisor, settings.data_dir, exits)
            url_file = settings.data_dir / STORE_URL_FILE
            url_file.write_text(store_url)
            exits.callback(url_file.unlink, missing_ok=True)
        env = {"RAMI_REDIS_URL": store_url, "RAMI_QUEUE_URL": settings.queue_url or queue_url}
        Store.open(store_url)
        connect_to_queue(env["RAMI_QUEUE_URL"])
        command = server_command(listener, processes)
        api = supervisor.start("api", command, env=env, fds=[listener.fileno()])
        for number in range(1, workers + 1):
            supervisor.start(f"worker-{number}", python_module("workers.main"), env=env)
        address = address_of(listener)
        supervisor.wait_until(lambda: _answers(address), api, "See the log above.")
        click.echo(f"Rami is at {address} (the API's reference is at /docs). Ctrl-C stops it.")
        supervisor.keep_alive()


def _answers(address: str) -> bool:
    try:
        with closing(HTTPConnection(address.removeprefix("http://"), timeout=0.5)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
