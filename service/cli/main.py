"""The `rami` command. Subcommands load on demand, so `rami audit` needs no server's packages."""

from importlib import import_module
from typing import Any

import click

from service.audit.keyring import KeyFileError
from service.runtime import collector
from service.runtime.settings import StartupError

#: Each command, and the module of `service.cli` that defines it under that name.
COMMANDS = {
    "serve": "serve",
    "api": "api",
    "portal": "portal",
    "guest": "guest",
    "keys": "signing_keys",
    "rebuild": "rebuild",
    "backup": "backup",
    "restore": "restore",
    "audit": "audit",
    "replay": "replay",
    "turns": "turns",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        collector.collect_seldom()
        module = import_module(f"service.cli.{COMMANDS[cmd_name]}")
        collector.keep_what_is_loaded()
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (StartupError, KeyFileError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="rami")
def main() -> None:
    """Rami: a server for a French children's card game. Start with `rami serve`."""


if __name__ == "__main__":
    main()
