"""What a worker does when a game falls due: play a bot, seat bots, or enforce the clock."""

from service.bots import BOTS, sight_of
from service.errors import NoSuchGame, VersionConflict
from service.game import (
    CallRami,
    Command,
    Difficulty,
    Discard,
    Draft,
    Draw,
    Event,
    Expire,
    Start,
    play,
    winning_layout,
    without,
)
from service.runtime import metrics
from service.runtime.metrics import Metrics
from service.runtime.process_log import fields, log
from service.store import Store
from service.store.schedule import Work
from service.tables import Table, Tables, due_at
from service.times import SECOND


class Turns:
    def __init__(self, store: Store, tables: Tables, metrics: Metrics) -> None:
        self._store, self._tables, self._metrics = store, tables, metrics

    def take(self, work: Work) -> None:
        """Do the work due at a version. Run twice, late, or beside a move, it acts at most once."""

        def action(table: Table, draft: Draft) -> None:
            if table.game.version != work.version:
                raise VersionConflict("The game has moved on.")
            due = due_at(table.header, table.game)
            # If it is early, the append adds nothing and sets the timer again.
            if due is not None and draft.now >= due:
                kind = self._act(table, draft)
                self._metrics.observe(metrics.LATENESS, (draft.now - due) / SECOND, kind)

        try:
            self._tables.change(work.game_id, action)
        except VersionConflict:
            if self._tables.load(work.game_id).game.version > work.version:
                self._store.due.settle([work])
        except NoSuchGame:
            self._store.due.settle([work])

    def _act(self, table: Table, draft: Draft) -> str:
        turn = table.game.turn
        if turn and (difficulty := table.game.seats[turn.seat].difficulty):
            self._play_bot(table, draft, turn.seat, difficulty)
            return "bot"
        if table.header.quick_play and not turn:
            play(draft, Start())
            return "quick_play"
        play(draft, Expire())
        return "timeout"

    def _play_bot(self, table: Table, draft: Draft, seat: int, difficulty: Difficulty) -> None:
        entries = self._tables.entries(table, after=table.game.round.dealt_version - 1)
        try:
            rehearsal = Draft(draft.game, draft.now)
            commands = _bot_turn(rehearsal, seat, difficulty, [entry.event for entry in entries])
        except Exception:  # An overrun too: RQ raises its timeout inside the job.
            log.exception("A bot failed", extra=fields(game_id=table.game.id, bot=difficulty))
            self._metrics.count(metrics.BOT_FAILURES)
            commands = [Draw(seat, "stock"), Discard(seat, table.game.round.stock[0])]
        for command in commands:
            play(draft, command)


def _bot_turn(draft: Draft, seat: int, difficulty: Difficulty, seen: list[Event]) -> list[Command]:
    """The bot's two moves, tried out on the draft so that an illegal one raises here."""
    bot = BOTS[difficulty](draft.game.seed.for_bot(draft.game.version))
    draw = Draw(seat, bot.choose_pile(sight_of(draft.game, seat, seen)))
    play(draft, draw)
    card = bot.choose_discard(sight_of(draft.game, seat, seen + draft.events))
    wins = winning_layout(draft.game.level, without(draft.game.round.hands[seat], card))
    discard = CallRami(seat, card) if wins else Discard(seat, card)
    play(draft, discard)
    return [draw, discard]
