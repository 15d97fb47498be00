"""One subscription per process, shared by everyone who waits for a game to change."""

import queue
import threading
from collections.abc import Iterable

from redis import Redis

from service.store import keys
from service.store.client.subscription import Subscription

#: Told to a watcher that should check everything afresh: its game and its own credential.
LOOK_AGAIN = ""


class Watcher:
    """Is told the new hash of its game after each append, or `LOOK_AGAIN`."""

    __slots__ = ("_inbox", "subjects")

    def __init__(self, subjects: Iterable[str]) -> None:
        self.subjects = tuple(subjects)
        self._inbox: queue.SimpleQueue[str] = queue.SimpleQueue()

    def tell(self, notice: str) -> None:
        self._inbox.put(notice)

    def wait(self, seconds: float) -> str | None:
        """The latest notice, unless an earlier one was to look again. `None` if none comes."""
        try:
            notice = self._inbox.get(timeout=seconds)
        except queue.Empty:
            return None
        while not self._inbox.empty():
            later = self._inbox.get()
            notice = notice and later
        return notice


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
        watcher = Watcher(subjects)
        with self._lock:
            self._all.add(watcher)
            for subject in subjects:
                self._by_subject.setdefault(subject, set()).add(watcher)
            if self._listener is None:
                self._listener = threading.Thread(target=self._listen, daemon=True)
                self._listener.start()
        return watcher

    def unwatch(self, watcher: Watcher) -> None:
        with self._lock:
            if watcher in self._all:
                self._all.remove(watcher)
                for subject in watcher.subjects:
                    self._by_subject[subject].remove(watcher)
                    if not self._by_subject[subject]:
                        del self._by_subject[subject]

    def watching(self, subject: str | None = None) -> int:
        return len(self._all if subject is None else self._by_subject.get(subject, ()))

    def close(self) -> None:
        """Wake every watcher for the last time."""
        self.closed = True
        self._tell(self._all, LOOK_AGAIN)

    def _listen(self) -> None:
        subscription = Subscription(self._redis, keys.NOTICES)
        while not self.closed:
            if message := subscription.receive(timeout=1):
                subject, _, notice = message.partition(" ")
                self._tell(self._by_subject.get(subject, ()), notice)
            elif message is not None:
                self._tell(self._all, LOOK_AGAIN)
        subscription.close()

    @staticmethod
    def _tell(watchers: Iterable[Watcher], notice: str) -> None:
        for watcher in tuple(watchers):
            watcher.tell(notice)
