"""`rami serve`: everything on one machine."""

import io
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException

import click
import segno
from click.core import ParameterSource

from service.archive.opening import archive_url, create_local_file
from service.cli import options
from service.cli.api import address_of, check_unless_loading, listen, python_module, server_command
from service.cli.private_redis import HOW_TO_GET_REDIS, Servers, start_private_redis
from service.cli.store import failures_in_one_line
from service.cli.supervisor import Supervisor
from service.runtime.lan import lan_urls
from service.runtime.settings import Settings
from service.store import Store
from service.store.client.connection import connect_to_queue

#: As good as never: 31 years. An archive that is there already is still read.
_NEVER = "999999999"


@click.command()
@options.listening
@click.option(
    "--lan", is_flag=True, help="Open Rami to the network, and show the address for tablets."
)
@click.option("--workers", type=click.IntRange(1), default=1, show_default=True, help="RQ workers.")
@click.option(
    "--archive/--no-archive",
    default=None,
    help="Move ended games to an SQLite file in the data folder, or leave them in Redis."
    "  [default: move them, unless RAMI_REDIS_URL is set]",
)
@click.option(
    "--temporary",
    is_flag=True,
    callback=options.sets("RAMI_TEMPORARY"),
    expose_value=False,
    help="Accept a store that forgets. Without Redis, nothing is kept at all.",
)
@options.data_dir
def serve(
    host: str, port: int, processes: int, lan: bool, workers: int, archive: bool | None
) -> None:
    """Run the store, the API and the workers.

    Uses RAMI_REDIS_URL if it is set, and otherwise starts a private Redis in the data folder.
    """
    settings = options.load_settings()
    if lan:
        if click.get_current_context().get_parameter_source("host") != ParameterSource.DEFAULT:
            raise click.UsageError("--lan listens on every network. Leave out --host.")
        host = "0.0.0.0"
    # The supervisor comes first: a killed predecessor's children may still hold the port.
    with failures_in_one_line(), ExitStack() as exits, Supervisor(settings.data_dir) as supervisor:
        if archive:
            create_local_file(settings)
        listener = exits.enter_context(listen(host, port))
        if settings.redis_url:
            servers = Servers(settings.redis_url, settings.redis_url)
        else:
            servers = start_private_redis(supervisor, settings, exits)
        queue_url = settings.queue_url or servers.queue_url
        if archive is None and not (settings.redis_url or servers.is_fake):
            _archive_by_default(settings, servers)
        is_checked = check_unless_loading(settings, servers.store_url)
        connect_to_queue(queue_url)

        env = {"RAMI_REDIS_URL": servers.store_url, "RAMI_QUEUE_URL": queue_url}
        if archive is False:
            env["RAMI_ARCHIVE_AFTER_SECONDS"] = _NEVER
        port = listener.getsockname()[1]
        if lan:
            env["RAMI_TABLETS_PORT"] = str(port)
        command = server_command(listener, processes)
        api = supervisor.start("api", command, env=env, fds=[listener.fileno()])
        for number in range(1, workers + 1):
            supervisor.start(f"worker-{number}", python_module("workers.main"), env=env)
        servers.wait_until_loaded()
        if not is_checked:
            check_unless_loading(settings, servers.store_url)
        address = address_of(listener)
        supervisor.wait_until(lambda: _answers(address), api, "See the log above.")

        if servers.is_fake:
            warning = f"WARNING: without Redis, NOTHING WILL BE KEPT. {HOW_TO_GET_REDIS}"
            click.secho(warning, fg="yellow", bold=True, err=True)
        click.echo(f"Rami is at {address} (the API's reference is at /docs). Ctrl-C stops it.")
        if lan:
            _show_the_way_in(lan_urls(port))
        supervisor.keep_alive()


def _show_the_way_in(urls: list[str]) -> None:
    if not urls:
        click.echo("This computer is on no network. Join the tablets' Wi-Fi, and reload the page.")
        return
    click.echo(f"On the tablets, open {urls[0]}")
    for other in urls[1:]:
        click.echo(f"If they are on another of this computer's networks: {other}")
    drawing = io.StringIO()
    segno.make_qr(urls[0]).terminal(drawing, compact=True)
    # As bytes, or an output that is not in UTF-8 would refuse its half blocks and stop the server.
    click.echo(drawing.getvalue().encode(), nl=False)


def _archive_by_default(settings: Settings, servers: Servers) -> None:
    """A store that has an archive already must be given that one, and no empty file."""
    if archive_url(settings) is None:
        servers.wait_until_loaded()
        if not Store.open(servers.store_url).pairing.archive_id():
            create_local_file(settings)


def _answers(address: str) -> bool:
    try:
        with closing(HTTPConnection(address.removeprefix("http://"), timeout=0.5)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
