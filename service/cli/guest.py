"""`rami guest`: the operator does to a guest what a portal can do to its own players."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from service import ids
from service.application.people import removal
from service.application.services import Services
from service.application.wiring import wire
from service.cli import options
from service.cli.store import opened_store
from service.eventsourcing.errors import TryLater
from service.store.people.players import Player
from service.store.people.portals import PUBLIC_PORTAL

_id = click.argument("player_id", metavar="ID")


@click.group()
def guest() -> None:
    """Ban or erase a guest. ID is their `player_id`, as a game's seats show it."""


@guest.command()
@_id
@options.data_dir
def ban(player_id: str) -> None:
    """Refuse a guest's tokens and recovery secret. They forfeit their live games."""
    with _found(player_id) as (rami, player):
        removal.ban(rami, player.id)
    click.echo(f"Guest {player.id} is banned.")


@guest.command()
@_id
@options.data_dir
def unban(player_id: str) -> None:
    """Lift a ban."""
    with _found(player_id) as (rami, player):
        rami.store.players.set_banned(player.id, False)
    click.echo(f"Guest {player.id} is not banned.")


@guest.command()
@_id
@options.data_dir
def erase(player_id: str) -> None:
    """Delete a guest's name, tokens and statistics for good. Their games remain, with no name.

    A class of which they are the last teacher is deleted too, with its pupils and their games.
    """
    with _found(player_id) as (rami, player):
        removal.erase(rami, player)
    click.echo(f"Guest {player.id} is erased.")


@contextmanager
def _found(typed: str) -> Iterator[tuple[Services, Player]]:
    if not ids.is_id(player_id := typed.strip().lower()):
        raise click.BadParameter(f"Give the guest's id: {ids.ID_LENGTH} hex digits.")
    with opened_store() as store, closing(wire(options.load_settings(), store)) as rami:
        if (player := store.players.get(player_id)) is None:
            raise click.ClickException(f"There is no guest {player_id}. They may have been erased.")
        if player.portal_id != PUBLIC_PORTAL:
            raise click.ClickException(
                f"{player_id} is no guest. Their portal, {player.portal_id}, bans and erases them."
            )
        try:
            yield rami, player
        except TryLater as error:
            raise click.ClickException(f"{error} Run this again to finish.") from None
