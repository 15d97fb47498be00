"""`rami portal`: portals, their keys and their webhooks."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

import click

from service.cli import options
from service.cli.store import opened_store
from service.store import Store
from service.store.logs.actions import Action, Deed
from service.store.people.portals import PUBLIC_PORTAL, Portal
from service.times import SECOND, to_timestamp

_MAX_NAME_LENGTH = 80


def _check_name(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    if not (name.isprintable() and 0 < len(name.strip()) <= _MAX_NAME_LENGTH):
        raise click.BadParameter(f"Give 1 to {_MAX_NAME_LENGTH} printable characters.")
    if name.strip() == PUBLIC_PORTAL:
        raise click.BadParameter(f"`{PUBLIC_PORTAL}` is the built-in portal of guests.")
    return name.strip()


def _check_url(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if not url:
        return url
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna")
        valid = parts.scheme in ("http", "https") and host and parts.port != 0
    except ValueError:
        valid = False
    if not valid or "@" in parts.netloc or not all("!" <= character <= "~" for character in url):
        raise click.BadParameter("Give an http or https URL in ASCII, with no user name in it.")
    return url


_name = click.argument("name", callback=_check_name)
_as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_webhook_url = click.option(
    "--webhook-url", callback=_check_url, help="Where webhooks go. Empty for none."
)


@click.group()
def portal() -> None:
    """Manage the game sites that run Rami for their own users. NAME may also be a portal's id."""


@portal.command()
@_name
@_webhook_url
@_as_json
@options.data_dir
def create(name: str, webhook_url: str | None, as_json: bool) -> None:
    """Make a portal, and print its key and webhook secret. They are shown only once."""
    with opened_store() as store:
        issued = store.portals.create(name, webhook_url or None, store.clock.now())
        if issued is None:
            raise click.ClickException(f"There is already a portal named {name}.")
        _record(store, issued.portal, "key_issued")
    _show(_described(store, issued.portal) | issued.secrets, as_json)


@portal.command("list")
@_as_json
@options.data_dir
def list_portals(as_json: bool) -> None:
    """List the portals."""
    with opened_store() as store:
        rows = [_described(store, found) for found in store.portals.all()]
    _show_all(rows, as_json, "No portals.")


def _on_one_portal(action: Callable[..., None]) -> click.Command:
    """A command that is given the store, and the portal that NAME names."""

    @wraps(action)
    def run(name: str, **given: Any) -> None:
        with opened_store() as store:
            action(store, _find(store, name), **given)

    return portal.command()(_name(options.data_dir(run)))


@_on_one_portal
@_webhook_url
@_as_json
def update(store: Store, found: Portal, webhook_url: str | None, as_json: bool) -> None:
    """Change where a portal's webhooks go. With no URL, those not yet delivered are dropped."""
    if webhook_url is None:
        raise click.UsageError("Give --webhook-url URL, or --webhook-url '' for none.")
    _record(store, found, "webhook_url_changed")
    store.portals.set_webhook_url(found, webhook_url or None, store.clock.now())
    if not webhook_url:
        store.deliveries.abandon(found.id)
    _show(_described(store, _find(store, found.id)), as_json)


@_on_one_portal
@click.option(
    "--overlap",
    type=click.IntRange(0, 366 * 86_400),
    default=86_400,
    show_default=True,
    metavar="SECONDS",
    help="How long the old key and secret keep working.",
)
@_as_json
def rotate(store: Store, found: Portal, overlap: int, as_json: bool) -> None:
    """Issue a new key and webhook secret. A revoked portal reopens, with no player's token."""
    _record(store, found, "keys_rotated")
    if found.revoked:  # Tokens made with a stolen key must not come back with the portal.
        store.players.revoke_all_tokens(found.id)
        store.classes.cut_off_all(found.id)
    issued = store.portals.rotate(found, store.clock.now(), overlap * SECOND)
    if issued is None:
        raise click.ClickException(
            f"{found.name} has just been revoked. Run this again to reopen it."
        )
    _show(_described(store, issued.portal) | issued.secrets, as_json)


@_on_one_portal
@click.option("--scope", type=click.Choice(["audit"]), required=True, help="What the key may do.")
@_as_json
def key(store: Store, found: Portal, scope: str, as_json: bool) -> None:
    """Print a new key that reads only exports, checkpoints and bundles. It is shown only once.

    `rotate` and `revoke` stop it as they stop the portal's own key.
    """
    issued = store.portals.issue_audit_key(found)
    if issued is None:
        raise click.ClickException(f"{found.name} is revoked. `rami portal rotate` reopens it.")
    _record(store, found, "key_issued")  # Nobody has seen it yet.
    _show({"id": found.id, "name": found.name, "scope": scope, "key": issued}, as_json)


@_on_one_portal
@_as_json
def revoke(store: Store, found: Portal, as_json: bool) -> None:
    """Stop a portal's keys, tokens and webhooks. Its players and games are kept."""
    _record(store, found, "keys_revoked")
    store.portals.revoke(found)
    _show(_described(store, _find(store, found.id)), as_json)


@_on_one_portal
@_as_json
def failures(store: Store, found: Portal, as_json: bool) -> None:
    """List the webhooks whose last attempt failed. One with no `retry_at` has been given up."""
    failed = store.deliveries.failures(found.id)
    rows = [
        {
            "webhook_id": failure.webhook_id,
            "type": failure.type,
            "game_id": failure.game_id,
            "attempts": failure.attempts,
            "failed_at": to_timestamp(failure.at),
            "error": failure.error,
            "retry_at": failure.retry_at and to_timestamp(failure.retry_at),
        }
        for failure in failed
    ]
    _show_all(rows, as_json, "No failed webhooks.")


@_on_one_portal
@click.argument("webhook_ids", nargs=-1)
def resend(store: Store, found: Portal, webhook_ids: Sequence[str]) -> None:
    """Send failed webhooks again, now: all of them, or those named."""
    if not found.takes_webhooks:
        raise click.ClickException(f"{found.name} is revoked or has no webhook URL.")
    failed = {failure.webhook_id: failure for failure in store.deliveries.failures(found.id)}
    if unknown := [webhook_id for webhook_id in webhook_ids if webhook_id not in failed]:
        raise click.ClickException(f"These are not failed webhooks: {', '.join(unknown)}.")
    for webhook_id in webhook_ids or failed:
        store.deliveries.resend(found.id, failed[webhook_id], store.clock.now())
    click.echo(f"Webhooks queued: {len(webhook_ids or failed)}.")


def _record(store: Store, found: Portal, deed: Deed) -> None:
    store.actions.record([Action(found.id, deed)], store.clock.now())


def _find(store: Store, name: str) -> Portal:
    for found in store.portals.all():
        if name in (found.name, found.id):
            return found
    raise click.ClickException(f"There is no portal named {name}. See `rami portal list`.")


def _described(store: Store, found: Portal) -> dict[str, Any]:
    overlap_ends_at = found.overlap_ends_at(store.clock.estimate())
    return {
        "id": found.id,
        "name": found.name,
        "created_at": to_timestamp(found.created_at),
        "webhook_url": found.webhook_url,
        "overlap_ends_at": overlap_ends_at and to_timestamp(overlap_ends_at),
        "revoked": found.revoked,
    }


def _show(row: Mapping[str, Any], as_json: bool) -> None:
    click.echo(json.dumps(row) if as_json else _as_text(row))


def _show_all(rows: Sequence[Mapping[str, Any]], as_json: bool, if_none: str) -> None:
    click.echo(json.dumps(rows) if as_json else "\n\n".join(map(_as_text, rows)) or if_none)


def _as_text(row: Mapping[str, Any]) -> str:
    words = {None: "-", True: "yes", False: "no"}
    shown = (
        words[value] if value is None or type(value) is bool else value for value in row.values()
    )
    return "\n".join(f"{field + ':':17}{value}" for field, value in zip(row, shown, strict=True))
