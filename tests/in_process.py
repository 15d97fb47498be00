"""The whole service inside the test's process, with a clock that moves only when told."""

from contextlib import suppress
from dataclasses import replace

from werkzeug.routing import Rule

from service.api.app import build_app
from service.application.operations.replay import take_up_repaired_logs
from service.application.wiring import wire
from service.eventsourcing.errors import UnreadableLog
from service.runtime.settings import Settings
from service.store import Store
from tests.clients import Client
from workers.turns import Turns

_compile_builder, _builders = Rule._compile_builder, {}


def _compile_builder_once(rule, append_unknown=True):
    """Werkzeug compiles code to build each route's URLs: most of the cost of a `Service`."""
    key = (repr((rule._trace, rule.defaults)), append_unknown)
    if key not in _builders:
        _builders[key] = _compile_builder(rule, append_unknown)
    return _builders[key]


Rule._compile_builder = _compile_builder_once


class StillClock:
    def __init__(self, at=1_800_000_000_000):
        self.at = at

    def now(self):
        return self.at

    estimate = wall = now

    def advance(self, seconds):
        self.at += round(seconds * 1000)


class Service:
    """One API process and one worker. A second `Service` on the same Redis is another of each."""

    def __init__(self, redis, folder, clock=None, **settings):
        self.redis, self.folder, self.clock = redis, folder, clock or StillClock()
        self.store = Store(redis, self.clock)
        self.store.uptime.patience = 10**13  # A jump of the clock is no outage.
        self.settings = Settings.from_env({"RAMI_DATA_DIR": str(folder), **settings})
        self.app = build_app(self.settings, self.store)
        self.services = self.app.extensions["rami"]
        # Projections move when read or told, like the clock. Their thread would wake by real time,
        # in the middle of whatever a test is counting, and make tables that most tests never read.
        self.follow_the_feed = self.services.read_side.start
        self.services.read_side.start = lambda: None
        self.client = Client.over_wsgi(self.app)
        self.turns = Turns(replace(wire(self.settings, self.store), metrics=self.services.metrics))
        self._others = []

    def another(self, **settings):
        self._others.append(Service(self.redis, self.folder, self.clock, **settings))
        return self._others[-1]

    def close(self):
        self.services.close()
        for other in self._others:
            other.close()

    def guest(self, name="Léa", **fields):
        return self.client.player(name, **fields)

    def portal(self, name="Acme", webhook_url=None):
        issued = self.store.portals.create(name, webhook_url, self.clock.now())
        client = self.client.with_token(issued.secrets["key"], issued.portal.id)
        client.made = issued.secrets
        return client

    def duel(self, **fields):
        """Two guests, and their game just dealt, as the first sees it."""
        first, second = self.guest("Léa"), self.guest("Tom")
        return first, second, first.game(second.accept(first.create(**fields)))

    def claim_due(self):
        now, due = self.clock.now(), self.store.due
        partitions = [partition for partition, at in due.next_times().items() if at <= now]
        return [work for partition in partitions for work in due.claim(partition, now, 1000)[0]]

    def work(self, after=0):
        """Let some seconds pass, then do what a worker would until nothing is due."""
        self.clock.advance(after)
        self.services.heartbeat.beat()
        while claimed := self.claim_due():
            for work in claimed:
                self.turns.take(work)

    def drain_outbox(self, after=3):
        """Let some seconds pass, then tell the subscribers what the API failed to."""
        self.clock.advance(after)
        for partition in self.store.outbox.next_times():
            for work in self.store.outbox.claim(partition, self.clock.now(), 1000)[0]:
                with suppress(UnreadableLog):
                    self.turns._rami.tables.publish(*work)
        list(take_up_repaired_logs(self.turns._rami))

    def snapshot(self):
        """Everything stored, but for counts of requests."""
        readers = {
            b"string": self.redis.get,
            b"hash": self.redis.hgetall,
            b"zset": lambda key: self.redis.zrange(key, 0, -1, withscores=True),
            b"stream": self.redis.xrange,
        }
        kept = (
            key
            for key in self.redis.scan_iter()
            if not key.startswith(
                (b"rami:rate:", b"rami:{metrics}", b"rami:{clock}", b"rami:{feed}:end")
            )
        )
        return {key: readers[self.redis.type(key)](key) for key in kept}
