"""Sending `turn.waiting`. It is in no log and worth nothing late, so it has no place in a game's
ordered webhooks: it is tried until its turn closes, and then dropped."""

from contextlib import suppress

import msgspec

from service.application.errors import NoSuchGame
from service.application.results.summaries import waiting_summary
from service.application.services import Services
from service.eventsourcing.errors import UnreadableLog
from service.game.table import Table
from service.runtime import metrics
from service.runtime.process_log import fields, log
from service.store.client.confirming import confirm
from service.store.people.portals import Portal
from service.store.webhooks.reminders import Reminder
from service.times import SECOND, to_timestamp
from workers.webhooks.courier import DELIVERIES_PER_JOB, MAX_ATTEMPTS, lease_for, pause_after
from workers.webhooks.messages import Message
from workers.webhooks.posting import Outcome, post


def send_due_reminders(rami: Services, portal_id: str) -> None:
    store, lease = rami.store, lease_for(rami.settings.webhook_timeout_seconds)
    for _ in range(DELIVERIES_PER_JOB):
        portal = store.portals.get(portal_id)
        if not (portal and portal.takes_webhooks and portal.turn_reminder_seconds):
            return
        if (reminder := store.deliveries.reminders.claim(portal, store.clock.now(), lease)) is None:
            return
        with suppress(UnreadableLog):  # That game waits for its lease, and the others go on.
            _remind(rami, portal, reminder)


def _remind(rami: Services, portal: Portal, reminder: Reminder) -> None:
    reminders = rami.store.deliveries.reminders
    try:
        table = rami.tables.load(reminder.game_id)
    except NoSuchGame:
        reminders.forget_game(portal.id, reminder.game_id)
    else:
        if table.game.result:
            reminders.forget_game(portal.id, table.id)
        elif table.game.turn and table.game.turn.version == reminder.turn_version:
            outcome = _send(rami, portal, table)
            counted = metrics.WEBHOOK_FAILURES if outcome.error else metrics.WEBHOOK_DELIVERIES
            rami.metrics.count(counted, portal.id)
            if outcome.error:
                ids = fields(portal_id=portal.id, game_id=table.id, attempt=reminder.attempt)
                log.warning("A reminder failed: %s", outcome.error, extra=ids)
            if outcome.error and reminder.attempt < MAX_ATTEMPTS:
                pause = pause_after(reminder.attempt, outcome.retry_after)
                reminders.postpone(portal, reminder, rami.store.clock.now() + pause)
                return
    reminders.settle(portal.id, reminder)


def _send(rami: Services, portal: Portal, table: Table) -> Outcome:
    store, turn = rami.store, table.game.turn
    assert turn
    confirm(store.redis, table.id)
    [opening] = rami.tables.entries(table, after=turn.version - 1, limit=1)
    id = f"msg_{table.id}_{turn.version}_{opening.hash[:16]}_waiting"
    message = Message("turn.waiting", table.id, turn.version, id)
    _, outage = store.uptime.read(store.clock.now())
    document = {
        "type": message.type,
        "timestamp": to_timestamp(turn.opened_at + (portal.turn_reminder_seconds or 0) * SECOND),
        "data": waiting_summary(
            table, store.players.get_unless_erased, store.directory.group_name, outage
        ),
    }
    body = msgspec.json.encode(document)
    headers = message.headers(body, portal, store.clock.wall())
    return post(portal.webhook_url or "", headers, body, rami.settings.webhook_timeout_seconds)
