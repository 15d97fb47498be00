"""A store with something of everything in it, and the calls that copy it."""

from contextlib import nullcontext
from dataclasses import dataclass
from unittest.mock import patch

from service.archive.database import Database
from service.archive.opening import archive_url
from service.audit.keyring import Keyring
from service.backup.folder import Backup
from service.backup.restoring import restore_backup
from service.backup.taking import take_backup
from service.backup.target import Target
from service.runtime.settings import Settings
from service.store import Store
from service.store.operations.health import check_store
from tests.clients import Client
from tests.in_process import Service, StillClock

#: Neither the clock nor a lucky hand ends such a game.
PATIENT = {"turn_seconds": 0, "declare": "manual"}


def watching(show):
    """`show` is told the name of each step of a copy, as it begins."""

    def steps(items, doing, *_, **__):
        show(doing)
        yield from items

    return patch("service.runtime.progress.tqdm", steps) if show else nullcontext()


def start(redis, folder, clock=None, **settings):
    check_store(redis)
    service = Service(redis, folder, clock, **settings)
    Keyring.open(service.settings.signing_keys_file)
    return service


def archive_of(settings):
    return Database(url) if (url := archive_url(settings)) else None


def back_up(rami, folder, show=None):
    keys_file = rami.settings.signing_keys_file
    with watching(show):
        take_backup(rami.store, archive_of(rami.settings), keys_file, folder)
    return folder


def restore(
    folder, redis, data_dir, *, cancel_live=False, show=None, faults=None, url="", **settings
):
    """Other processes share the work only if they are given the `url` of `redis`."""
    settings = Settings.from_env(
        {"RAMI_DATA_DIR": str(data_dir), "RAMI_TEMPORARY": "on", **settings}
    )
    store, archive = Store(redis, StillClock()), archive_of(settings)
    with watching(show), patch("service.runtime.all_cores.CORES", 2 if url else 1):
        restored = restore_backup(
            Backup(folder), Target(settings, url, store), archive, cancel_live=cancel_live
        )
    if faults is None:
        assert restored.faults == []
    else:
        faults += restored.faults
    return restored


class Meanwhile:
    """In place of a progress display: does something once, as a step of the copy begins."""

    def __init__(self, step, action):
        self.step, self.action, self.done = step, action, False

    def __call__(self, text):
        if text.startswith(self.step) and not self.done:
            self.done = True
            self.action()


@dataclass
class World:
    portal: Client
    lea: Client
    tom: Client
    guest: Client
    ended: dict
    live: dict
    waiting: dict
    tournament: dict

    @classmethod
    def on(cls, rami, webhook_url="https://acme.example/hooks"):
        portal = rami.portal(webhook_url=webhook_url)
        lea = portal.player("Léa", external_id="lea", group="CE1")
        tom = portal.player("Tom", external_id="tom", group="CE1")
        guest = rami.guest("Zoé")
        world = cls(portal, lea, tom, guest, {}, {}, {}, {})
        world.ended, world.live = world.ended_game(reference="final"), world.new_game()
        setup = {"level": 1, "options": {"visibility": "public"}}
        world.waiting = guest.post("/v1/games", setup, key="first table").ok
        plan = {"level": 1, "player_ids": [lea.id, tom.id], "options": {"declare": "manual"}}
        cup = portal.post("/v1/tournaments", plan).ok
        world.tournament = portal.post(f"/v1/tournaments/{cup['id']}/start").ok
        return world

    def new_game(self, **fields):
        """Each of the two has played a turn."""
        game = self.portal.create(player_ids=[self.lea.id, self.tom.id], options=PATIENT, **fields)
        for _ in range(2):
            player = (self.lea, self.tom)[game["turn"]["seat"]]
            assert player.move(game, "draw", pile="stock").ok
            game = player.move(game, "discard", card=player.game(game)["you"]["hand"][0]).ok
        return game

    def ended_game(self, **fields):
        return self.tom.move(self.new_game(**fields), "resign", key="giving up").ok

    def questions(self):
        ended, live = (f"/v1/games/{game['id']}" for game in (self.ended, self.live))
        return {
            "portal": [
                "/v1/portal",
                "/v1/games",
                "/v1/games?reference=final",
                "/v1/results",
                "/v1/players?group=CE1",
                "/v1/tournaments",
                f"/v1/players/{self.lea.id}/stats",
                f"{ended}/export",
            ],
            "lea": ["/v1/players/me", "/v1/games", live, f"{live}/events", f"{ended}?at=5"],
            "tom": [live, f"/v1/tournaments/{self.tournament['id']}"],
            "guest": ["/v1/games", f"/v1/games/{self.waiting['id']}"],
        }

    def answers(self, rami):
        for player in (self.lea, self.tom):  # No backup holds who is online, so both say hello.
            assert player.via(rami.client).get("/v1/players/me").ok
        return {
            f"{who} {path}": getattr(self, who).via(rami.client).get(path).ok
            for who, paths in self.questions().items()
            for path in paths
        }
