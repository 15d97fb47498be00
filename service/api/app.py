"""Putting the application together."""

from collections.abc import Mapping

from flask import Flask

from service.api import problems
from service.api.envelope import Envelope
from service.api.routes import pages
from service.api.routing import BLUEPRINTS, bare_app
from service.application.operations.signing import open_own_keyring
from service.application.wiring import wire
from service.runtime.settings import Settings
from service.store import Store


def app_from_environ(environ: Mapping[str, str] | None) -> Flask:
    settings = Settings.from_env(environ)
    store = Store.open(settings.store_url(), batching=True, may_forget=settings.temporary)
    open_own_keyring(settings.signing_keys_file, store)
    return build_app(settings, store)


def build_app(settings: Settings, store: Store) -> Flask:
    app = bare_app()
    services = app.extensions["rami"] = wire(settings, store)
    for blueprint in (*BLUEPRINTS, pages.routes):
        app.register_blueprint(blueprint)
    app.register_error_handler(Exception, problems.answer_error)
    app.wsgi_app = Envelope(app.wsgi_app, services)  # type: ignore[method-assign]
    return app
