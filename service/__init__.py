"""The Rami server. `create_app` and the `service.game` package are public; the rest is private."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(environ: Mapping[str, str] | None = None) -> "Flask":
    """The API and the web table as a WSGI application.

    `environ` holds the `RAMI_*` settings, and defaults to the process's environment.
    """
    # Imported here so that `import service.game` loads neither Flask nor Redis.
    from service.api.app import app_from_environ

    return app_from_environ(environ)
