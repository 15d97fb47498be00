"""What a worker does when a game falls due: play a bot, seat bots, or enforce the clock."""

from contextlib import AbstractContextManager, nullcontext

from service.application.errors import NoSuchGame, VersionConflict
from service.application.games.attendance import with_attendance
from service.application.games.outages import time_limit
from service.application.services import Services
from service.bots.turn import bot_turn, needs_history, neutral_turn
from service.game import Command, Difficulty, Draft, Event, Expire, Game, Start, play
from service.game.clock import (
    LOOK_FOR_ABSENTEES,
    awaits_an_absentee,
    bots_fill_at,
    due_at,
    expires_at,
    ready_by,
    waiting_since,
)
from service.game.table import Table
from service.runtime import metrics
from service.runtime.process_log import fields, log
from service.store.logs.schedule import Work
from service.store.operations.uptime import BEAT
from service.times import SECOND, Millis

#: While no API process serves, a game whose time is up is looked at again at least this often.
_LONGEST_PAUSE: Millis = 60 * SECOND


class _NotYet(Exception):
    def __init__(self, until: Millis) -> None:
        self.until = until


def bot_to_play(game: Game) -> Difficulty | None:
    return game.seats[game.turn.seat].difficulty if game.turn else None


def thinks_at_length(difficulty: Difficulty) -> bool:
    """A bot that remembers the round takes milliseconds to weigh it. The others are quick."""
    return needs_history(difficulty)


class Turns:
    def __init__(
        self, rami: Services, time_budget: AbstractContextManager[None] | None = None
    ) -> None:
        """`time_budget` is entered for each bot's thinking, and raises if it takes too long."""
        self._rami, self._time_budget = rami, time_budget or nullcontext()

    def take(self, work: Work) -> None:
        """Do the work due at a version. Run twice, late, or beside a move, it acts at most once."""
        tables, schedule = self._rami.tables, self._rami.store.due

        def choose(table: Table) -> list[Command]:
            if table.version != work.version:
                raise VersionConflict("The game has moved on.")
            return self._commands_due(table)

        try:
            tables.change(work.log_id, choose)
        except _NotYet as not_yet:
            schedule.postpone(work, not_yet.until)
        except VersionConflict:
            if tables.load(work.log_id).version > work.version:
                schedule.settle([work])
        except NoSuchGame:
            schedule.settle([work])

    def _commands_due(self, table: Table) -> list[Command]:
        game, now = table.game, self._rami.store.clock.now()
        due = due_at(game)
        if due is None or max(now, table.at) < due:
            return []  # The append then adds nothing, and sets the timer again.
        commands: list[Command]
        if bot_to_play(game):
            kind, commands = "bot", self._bots_commands(table, now)
        elif bots_fill_at(game):
            kind, commands = "quick_play", with_attendance(self._rami, None, table, [Start()])
        elif ready_by(game) and (notes := with_attendance(self._rami, None, table, [])):
            return notes
        else:
            kind, commands, due = "timeout", [Expire()], self._expired_at(table, now)
        self._rami.metrics.observe(metrics.LATENESS, max(0, now - due) / SECOND, kind)
        return commands

    def _expired_at(self, table: Table, now: Millis) -> Millis:
        """Raises `_NotYet` while players cannot move, or have time that an outage gave them."""
        uptime, logged = self._rami.store.uptime, expires_at(table.game) or now
        is_serving, outage = uptime.read(now)
        limit = time_limit(table.game, outage) or logged
        if now < limit:
            is_watching = awaits_an_absentee(table.game)
            raise _NotYet(min(limit, now + LOOK_FOR_ABSENTEES) if is_watching else limit)
        if is_serving:
            return limit
        if now < limit + uptime.patience:
            raise _NotYet(now + BEAT)  # The heartbeat may only be late.
        # Even if the API came back this instant, the game would have this long.
        raise _NotYet(now + min(logged - waiting_since(table.game), _LONGEST_PAUSE))

    def _bots_commands(self, table: Table, now: Millis) -> list[Command]:
        """This bot's turn, and those of the quick bots that follow with no delay, for one lap."""
        draft, commands = Draft(table.game, now), self._bot_turn(table, table.game)
        if table.game.options.bot_delay_ms:
            return commands
        latest = commands
        for _ in table.game.seats[1:]:
            for command in latest:
                play(draft, command)
            if (following := bot_to_play(draft.game)) is None or thinks_at_length(following):
                break
            if draft.game.paused_until > draft.now:
                break
            self._rami.metrics.observe(metrics.LATENESS, 0, "bot")
            latest = self._bot_turn(table, draft.game)
            commands = commands + latest
        return commands

    def _bot_turn(self, table: Table, game: Game) -> list[Command]:
        """`game` is ahead of the table only for a bot that needs no history."""
        seen: list[Event] = []
        if (difficulty := bot_to_play(game)) and needs_history(difficulty):
            entries = self._rami.tables.entries(table, after=game.round.dealt_version - 1)
            seen = [entry.event for entry in entries]
        try:
            with self._time_budget:
                return bot_turn(game, seen)
        except Exception:
            log.exception("A bot failed", extra=fields(game_id=table.id))
            self._rami.metrics.count(metrics.BOT_FAILURES)
            return neutral_turn(game)
