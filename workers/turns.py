"""What a worker does when a game falls due: play a bot, seat bots, or enforce the clock."""

from service.application.errors import NoSuchGame, VersionConflict
from service.application.outages import time_limit
from service.application.services import Services
from service.bots.turn import bot_turn, neutral_turn
from service.game import Command, Expire, Start
from service.game.clock import bots_fill_at, due_at, waiting_since
from service.game.table import Table
from service.runtime import metrics
from service.runtime.process_log import fields, log
from service.store.schedule import Work
from service.store.uptime import BEAT
from service.times import SECOND, Millis

#: While no API process serves, a game whose time is up is looked at again at least this often.
_LONGEST_PAUSE: Millis = 60 * SECOND


class _NotYet(Exception):
    def __init__(self, until: Millis) -> None:
        self.until = until


class Turns:
    def __init__(self, rami: Services) -> None:
        self._rami = rami

    def take(self, work: Work) -> None:
        """Do the work due at a version. Run twice, late, or beside a move, it acts at most once."""
        tables, schedule = self._rami.tables, self._rami.store.due

        def choose(table: Table) -> list[Command]:
            if table.version != work.version:
                raise VersionConflict("The game has moved on.")
            return self._commands_due(table)

        try:
            tables.change(work.game_id, choose)
        except _NotYet as not_yet:
            schedule.postpone(work, not_yet.until)
        except VersionConflict:
            if tables.load(work.game_id).version > work.version:
                schedule.settle([work])
        except NoSuchGame:
            schedule.settle([work])

    def _commands_due(self, table: Table) -> list[Command]:
        game, now = table.game, self._rami.store.clock.now()
        due = due_at(game)
        if due is None or max(now, table.at) < due:
            return []  # The append then adds nothing, and sets the timer again.
        commands: list[Command]
        if game.turn and game.seats[game.turn.seat].difficulty:
            kind, commands = "bot", self._bot_commands(table)
        elif bots_fill_at(game):
            kind, commands = "quick_play", [Start()]
        else:
            kind, commands, due = "timeout", [Expire()], self._expired_at(table, due, now)
        self._rami.metrics.observe(metrics.LATENESS, max(0, now - due) / SECOND, kind)
        return commands

    def _expired_at(self, table: Table, logged: Millis, now: Millis) -> Millis:
        """Raises `_NotYet` while players cannot move, or have time that an outage gave them."""
        uptime = self._rami.store.uptime
        is_serving, outage = uptime.read(now)
        limit = time_limit(table.game, outage) or logged
        if now < limit:
            raise _NotYet(limit)
        if is_serving:
            return limit
        if now < limit + uptime.patience:
            raise _NotYet(now + BEAT)  # The heartbeat may only be late.
        # Even if the API came back this instant, the game would have this long.
        raise _NotYet(now + min(logged - waiting_since(table.game), _LONGEST_PAUSE))

    def _bot_commands(self, table: Table) -> list[Command]:
        entries = self._rami.tables.entries(table, after=table.game.round.dealt_version - 1)
        try:
            return bot_turn(table.game, [entry.event for entry in entries])
        except Exception:  # An overrun too: RQ raises its timeout inside the job.
            log.exception("A bot failed", extra=fields(game_id=table.id))
            self._rami.metrics.count(metrics.BOT_FAILURES)
            return neutral_turn(table.game)
