"""One subscription per process, shared by everyone who waits for a game to change."""

import math
import threading
import time
from collections.abc import Iterable, Set

from redis import Redis

from service.store import keys
from service.store.client.mailbox import Mailbox, new_mailbox
from service.store.client.subscription import Subscription, publish

#: Told to a watcher that should check everything afresh: its logs and its own credential.
LOOK_AGAIN = ""

#: A timer for each wait is slow under gevent, so the listener ends long waits, checking this often.
_ALARM_SECONDS = 1
#: It ends them this much early, and the short wait that follows has a timer of its own.
_ALARM_LEAD_SECONDS = 3


def seats_of(player_id: str) -> str:
    """The subject whose notices are the ids of the games that seat a player."""
    return f"{player_id}:seats"


class Watcher:
    """Is told the new hash of each log that it watches, or `LOOK_AGAIN`."""

    __slots__ = ("_inbox", "alarm_at", "subjects")

    def __init__(self) -> None:
        self.subjects: set[str] = set()
        self.alarm_at = math.inf
        self._inbox: Mailbox[tuple[str, str] | None] = new_mailbox()

    def tell(self, subject: str, notice: str) -> None:
        self._inbox.put((subject, notice))

    def ring(self) -> None:
        self.alarm_at = math.inf
        self._inbox.put(None)

    def wait(self, seconds: float) -> list[tuple[str, str]]:
        """Each notice since the last call, with its subject. It may return early, with none."""
        is_long = seconds > 2 * _ALARM_LEAD_SECONDS
        if is_long:
            self.alarm_at = time.monotonic() + seconds - _ALARM_LEAD_SECONDS
        notices = self._inbox.take_all(None if is_long else seconds)
        self.alarm_at = math.inf
        return [notice for notice in notices if notice]


class Notices:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._by_subject: dict[str, set[Watcher]] = {}
        self._lock = threading.Lock()
        self._listener: threading.Thread | None = None
        self._all: set[Watcher] = set()
        self.closed = False

    def watch(self, *subjects: str) -> Watcher:
        """Watch the ids of a game, and of the player and portal whose access may change."""
        watcher = Watcher()
        with self._lock:
            self._all.add(watcher)
            if self._listener is None:
                self._listener = threading.Thread(target=self._listen, daemon=True)
                self._listener.start()
        for subject in subjects:
            self.add_subject(watcher, subject)
        return watcher

    def add_subject(self, watcher: Watcher, subject: str) -> None:
        with self._lock:
            watcher.subjects.add(subject)
            self._by_subject.setdefault(subject, set()).add(watcher)

    def drop_subject(self, watcher: Watcher, subject: str) -> None:
        with self._lock:
            if subject in watcher.subjects:
                watcher.subjects.remove(subject)
                self._by_subject[subject].remove(watcher)
                if not self._by_subject[subject]:
                    del self._by_subject[subject]

    def unwatch(self, watcher: Watcher) -> None:
        for subject in tuple(watcher.subjects):
            self.drop_subject(watcher, subject)
        self._all.discard(watcher)

    def announce_seats(self, game_id: str, player_ids: Iterable[str]) -> None:
        self.announce(map(seats_of, player_ids), game_id)

    def announce(self, subjects: Iterable[str], notice: str) -> None:
        if listed := ",".join(subjects):
            publish(self._redis, keys.NOTICES, f"{listed} {notice}")

    def tell_here(self, subject: str, notice: str) -> None:
        """As `announce`, for this process's watchers alone."""
        self._tell(self._by_subject.get(subject, ()), subject, notice)

    def wake_all(self) -> None:
        """Have every watcher in this process look again."""
        self._tell(self._all, "", LOOK_AGAIN)

    def watching(self, subject: str | None = None) -> int:
        return len(self._all if subject is None else self._by_subject.get(subject, ()))

    def watched_among(self, subjects: Set[str]) -> set[str]:
        with self._lock:
            return self._by_subject.keys() & subjects

    def close(self) -> None:
        """Wake every watcher for the last time."""
        self.closed = True
        self.wake_all()

    def _listen(self) -> None:
        subscription, next_alarms = Subscription(self._redis, keys.NOTICES), 0.0
        while not self.closed:
            if message := subscription.receive(timeout=_ALARM_SECONDS):
                subjects, _, notice = message.partition(" ")
                for subject in subjects.split(","):
                    self.tell_here(subject, notice)
            elif message is not None:
                self.wake_all()
            if (now := time.monotonic()) >= next_alarms:
                next_alarms = now + _ALARM_SECONDS
                for watcher in [watcher for watcher in tuple(self._all) if watcher.alarm_at <= now]:
                    watcher.ring()
        subscription.close()

    @staticmethod
    def _tell(watchers: Iterable[Watcher], subject: str, notice: str) -> None:
        for watcher in tuple(watchers):
            watcher.tell(subject, notice)
