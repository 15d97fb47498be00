"""A Flask application that knows the API's addresses."""

from flask import Flask
from werkzeug.routing import BaseConverter

from service import ids
from service.api.fast.app import FastFlask
from service.api.routes import (
    actions,
    classes,
    coach,
    events,
    games,
    leaderboard,
    ledger,
    lobby,
    moves,
    operations,
    players,
    portal,
    stats,
    tournaments,
)

_PARTS = (
    *(players, stats, leaderboard, portal, actions, lobby, moves, games),
    *(coach, events, ledger, classes, tournaments, operations),
)
BLUEPRINTS = [part.routes for part in _PARTS]


class IdConverter(BaseConverter):
    """Anything else in an id's place is a 404 before it can reach a Redis key."""

    regex = ids.ID_PATTERN


def bare_app() -> Flask:
    app = FastFlask("rami", static_folder=None)
    app.url_map.converters["id"] = IdConverter
    app.url_map.merge_slashes = False
    return app
