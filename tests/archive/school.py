"""A portal with two players, and ways to make games and to let time pass."""

import re
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from sqlalchemy import event, func, select, table
from sqlalchemy.exc import OperationalError

from service.store import keys
from tests.deals import QUICK_WIN, win_quickly
from workers.chores import all_chores

HOUR, DAY = 3600, 24 * 3600

ALSO_WITHOUT_AN_ARCHIVE = pytest.mark.parametrize("kind", [None, "sqlite", "postgresql"])
ON_SQLITE = pytest.mark.parametrize("kind", ["sqlite"])


class Crash(BaseException):
    """Nothing catches it, so the process does no more than a killed one would."""


class School:
    def __init__(self, rami, name="School", **portal):
        self.rami, self.portal = rami, rami.portal(name, **portal)
        self.lea = self.portal.player("Léa", expires_in=30 * DAY)
        self.tom = self.portal.player("Tom", expires_in=30 * DAY)

    def deal(self, level=1, **fields):
        self.rami.clock.advance(1)
        return self.portal.create(level, player_ids=[self.lea.id, self.tom.id], **fields)

    def scripted_win(self, **fields):
        return win_quickly(self.lea, self.deal(deals=[QUICK_WIN], **fields))

    def resigned(self, level=1, options=(), **fields):
        """Each has a turn, and then Tom gives up."""
        game = self.deal(level, options={"declare": "manual", **dict(options)}, **fields)
        for player in self.in_turn(game):
            hand = player.move(game, "draw", pile="stock").ok["you"]["hand"]
            assert player.move(game, "discard", card=hand[0]).ok
        return self.tom.move(game, "resign").ok

    def resigned_rematch(self, game):
        assert self.lea.move(game, "rematch").ok
        return self.tom.move(self.tom.move(game, "rematch").ok, "resign").ok

    def in_turn(self, game):
        return [self.lea, self.tom][:: 1 if game["turn"]["seat"] == 0 else -1]

    def stats(self, player):
        return self.portal.get(f"/v1/players/{player.id}/stats").ok

    def delete(self, game):
        return self.portal.request("DELETE", f"/v1/games/{game['id']}")

    def keep_for(self, days):
        assert self.portal.request("PATCH", "/v1/portal", {"retention_days": days}).ok


def do_chores(rami, after=HOUR):
    """Let some seconds pass, then do every chore and routine until none finds anything to do."""
    rami.clock.advance(after)
    for key in rami.redis.scan_iter(match=keys.routine("*")):
        rami.redis.delete(key)
    chores = [*all_chores(rami.services).values(), *rami.services.read_side.steps().values()]
    while any([chore() for chore in chores]):  # noqa: C419  Each gets its turn.
        pass


def as_if_stored_by_1_0(rami):
    """Take away what that release did not write, and start this one on the rest."""
    for key in rami.redis.scan_iter(match=keys.all_logs()):
        entries = rami.redis.xrange(key)
        rami.redis.delete(key)
        for id, stored in entries:
            event = re.sub(rb',"rematch_of":"\w+"(?=[^{]*$)', b"", stored[b"event"])
            rami.redis.xadd(key, stored | {b"event": event}, id=id)
    for pattern in (keys.FEED, keys.FEED_END, keys.ended("*")):
        for key in rami.redis.scan_iter(match=pattern):
            rami.redis.delete(key)
    rami.redis.set(keys.FORMAT, 1)
    rami.clock.advance(1)
    rami.store.upgrade.mark(rami.clock.now())
    return rami.another(RAMI_ARCHIVE_URL=rami.settings.archive_url or "")


def let_a_day_expire(rami):
    """What Redis does by itself in time: receipts, codes and tombstones go."""
    for key in rami.redis.scan_iter():
        if rami.redis.pttl(key) > 0:
            rami.redis.delete(key)


def mentions_in_redis(rami, game):
    stored = rami.snapshot().items()
    return [key.decode() for key, value in stored if game["id"] in f"{key} {value}"]


def in_redis(rami, game):
    return rami.store.logs.exists(game["id"])


def rows(rami, name):
    with rami.services.read_side.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(table(name)))


@contextmanager
def archive_down(rami):
    def refuse(*_):
        raise OperationalError("", None, ConnectionRefusedError("Connection refused"))

    engine = rami.services.read_side.database.engine
    event.listen(engine, "before_cursor_execute", refuse)
    try:
        yield
    finally:
        event.remove(engine, "before_cursor_execute", refuse)


@contextmanager
def crash_at(part, method):
    with patch.object(part, method, side_effect=Crash), pytest.raises(Crash):
        yield
