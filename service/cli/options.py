"""What several commands share: their options and their settings."""

import os
from collections.abc import Callable
from pathlib import Path

import click

from service.cli.ownership import given_back
from service.runtime import process_log
from service.runtime.settings import Settings


def sets(name: str) -> Callable[[click.Context, click.Parameter, object], None]:
    """An option that stands for a setting. Through the environment, child processes get it too."""

    def use(_: click.Context, __: click.Parameter, value: object) -> None:
        if value:
            os.environ[name] = "on" if value is True else str(value)

    return use


data_dir = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    callback=sets("RAMI_DATA_DIR"),
    expose_value=False,
    help="The data folder of `rami serve`.  [default: RAMI_DATA_DIR, or rami-data]",
)


def listening(command: Callable[..., None]) -> Callable[..., None]:
    host = click.option("--host", default="127.0.0.1", show_default=True, help="Where to listen.")
    port = click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=8000,
        show_default=True,
        help="0 picks a free one.",
    )
    processes = click.option(
        "--processes", type=click.IntRange(1), default=1, show_default=True, help="API processes."
    )
    return host(port(processes(command)))


def load_settings() -> Settings:
    process_log.configure("INFO")
    settings = Settings.from_env()
    process_log.configure(settings.log_level)
    click.get_current_context().with_resource(given_back(settings))
    return settings
