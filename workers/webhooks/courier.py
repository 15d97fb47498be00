"""Delivering a portal's webhooks: at least once, in order within a game, with retries."""

import random
from contextlib import suppress
from itertools import chain

from service.application.errors import NoSuchGame
from service.application.services import Services
from service.application.tournaments.access import NoSuchTournament
from service.eventsourcing.errors import UnreadableLog
from service.runtime import metrics
from service.runtime.process_log import fields, log
from service.store.client.confirming import confirm
from service.store.people.portals import Portal
from service.store.webhooks.deliveries import Delivery, Failure
from service.times import SECOND, Millis
from workers.webhooks.history import History
from workers.webhooks.messages import Message, first_message
from workers.webhooks.posting import post
from workers.webhooks.tournaments import is_a_tournament, tournament_ended

#: The pauses between these attempts add up to more than a day.
MAX_ATTEMPTS = 37
DELIVERIES_PER_JOB = 100

_LONGEST_PAUSE_SECONDS = 3600
_LEASE_MARGIN_SECONDS = 3
_PAST_EVERY_VERSION = 2**31


def lease_for(timeout_seconds: int) -> Millis:
    return (timeout_seconds + _LEASE_MARGIN_SECONDS) * SECOND


def pause_after(attempt: int, asked: float = 0) -> Millis:
    """1 s, doubling up to an hour, and up to half as much again so that retries spread out.

    The seconds that the portal `asked` for with `Retry-After` lengthen it, within that hour.
    """
    seconds: float = min(max(2 ** (attempt - 1), asked), _LONGEST_PAUSE_SECONDS)
    return int(seconds * SECOND * random.uniform(1, 1.5))


class Courier:
    def __init__(self, rami: Services) -> None:
        self._store, self._tables, self._metrics = rami.store, rami.tables, rami.metrics
        self._rami = rami
        self._timeout = rami.settings.webhook_timeout_seconds
        self._history = History(rami.tables)

    def deliver_due(self, portal_id: str) -> None:
        store, lease = self._store, lease_for(self._timeout)
        for _ in range(DELIVERIES_PER_JOB):
            portal = store.portals.get(portal_id)
            if not portal or not portal.takes_webhooks:
                return
            if (delivery := store.deliveries.claim(portal_id, store.clock.now(), lease)) is None:
                return
            with suppress(UnreadableLog):  # That game waits for its lease, and the others go on.
                if (reached := self._deliver(portal, delivery)) is not None:
                    store.deliveries.advance(delivery, reached, store.clock.now())

    def _deliver(self, portal: Portal, delivery: Delivery) -> int | None:
        """Send the game's next message. Returns the version now told, or `None` to try again."""
        store, game_id = self._store, delivery.game_id
        if is_a_tournament(game_id):
            try:
                ended = tournament_ended(self._rami, game_id)
            except NoSuchTournament:
                return _PAST_EVERY_VERSION
            confirm(store.redis, game_id)
            return self._send(portal, delivery, *ended) if ended else None
        try:
            table = self._tables.load(game_id)
        except NoSuchGame:
            return _PAST_EVERY_VERSION
        confirm(store.redis, game_id)  # A failover cannot take back what a portal was told.
        entries = chain.from_iterable(self._tables.pages(table, after=delivery.delivered))
        message = first_message(
            game_id, entries, portal.webhooks_since, store.upgrade.upgraded_at()
        )
        if message is None:
            # After a failover a log can be shorter than what is owed. Wait for it to grow again.
            return table.version if table.version > delivery.delivered else None
        body = message.body(self._history.at(table, message.version), store)
        return self._send(portal, delivery, message, body)

    def _send(
        self, portal: Portal, delivery: Delivery, message: Message, body: bytes
    ) -> int | None:
        store = self._store
        headers = message.headers(body, portal, store.clock.wall())
        outcome = post(portal.webhook_url or "", headers, body, self._timeout)
        if outcome.error:
            return self._failed(delivery, message, outcome.error, outcome.retry_after)
        store.deliveries.forget_failure(portal.id, message.id)
        self._metrics.count(metrics.WEBHOOK_DELIVERIES, portal.id)
        return message.version

    def _failed(self, delivery: Delivery, message: Message, error: str, asked: float) -> int | None:
        now, attempt = self._store.clock.now(), delivery.attempt
        retry_at = now + pause_after(attempt, asked) if attempt < MAX_ATTEMPTS else None
        failure = Failure(
            message.id,
            message.type,
            message.game_id,
            message.version,
            attempt,
            now,
            error,
            retry_at,
        )
        self._store.deliveries.record_failure(delivery.portal_id, failure)
        self._metrics.count(metrics.WEBHOOK_FAILURES, delivery.portal_id)
        ids = fields(portal_id=delivery.portal_id, game_id=message.game_id, attempt=attempt)
        log.warning("A webhook failed: %s", error, extra=ids)
        return None if retry_at else message.version
