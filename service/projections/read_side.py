"""All the projections of one process: keeping them up, and reading them without a stale answer."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from service.archive.database import Database, in_turn
from service.archive.errors import WrongArchive
from service.archive.opening import MISSING
from service.archive.sqlite import remove_files
from service.eventsourcing.errors import Unavailable
from service.projections import actions, feed
from service.projections.background import Step, keep_doing
from service.projections.projection import Projection
from service.projections.runner import Runner, Sources
from service.store import Store
from service.times import SECOND, Millis

#: Where there is no archive. It holds nothing that Redis cannot give again.
CACHE_FILE = "read-models.sqlite3"

#: A reader applies up to this many facts itself. Further behind, it answers 503.
_FAR_BEHIND = 1000
#: Projections are run every second, so one that has left a fact for this long is held up.
_LATE: Millis = 30 * SECOND


class CatchingUp(Unavailable):
    def __init__(self) -> None:
        super().__init__("Recent records are still being indexed. Try again shortly.", 5)


class ReadSide:
    def __init__(
        self,
        store: Store,
        archive: Database | None,
        data_dir: Path,
        projections: Iterable[Projection],
        sources: Sources,
    ) -> None:
        self._store, self._has_archive = store, archive is not None
        self.database = archive or _cache(data_dir / CACHE_FILE)
        if archive:  # A cache from before it would never hear of another erasure or deletion.
            with suppress(OSError):
                remove_files(data_dir / CACHE_FILE)
        self.runners = {each.name: Runner(each, self.database, sources) for each in projections}
        self._copying, self._stopping = threading.Lock(), threading.Event()
        self._following: threading.Thread | None = None

    @contextmanager
    def reading(self, projection: Projection) -> Iterator[Connection]:
        """The projection's tables, with every fact that was noted before this call."""
        runner = self.runners[projection.name]
        self._store.upgrade.require_finished()
        if all(self.copy_the_feed() for _ in range(3)):
            raise CatchingUp
        with self.database.reading() as connection:
            head, checkpoint = runner.progress(connection)
            if checkpoint != head and feed.facts_after(connection, checkpoint or 0, 1, _FAR_BEHIND):
                raise CatchingUp
        while checkpoint != head and runner.step():
            with self.database.reading() as connection:
                if (checkpoint := runner.progress(connection).checkpoint) and checkpoint > head:
                    break
        with self.database.reading() as connection:
            yield connection
            # A reset may have emptied the tables meanwhile.
            if (checkpoint := runner.progress(connection).checkpoint) is None or checkpoint < head:
                raise CatchingUp

    @contextmanager
    def reading_actions(self) -> Iterator[Connection]:
        """The table of actions, with every one that was recorded before this call."""
        if all(self._copy_the_actions() for _ in range(3)):
            raise CatchingUp
        with self.database.reading() as connection:
            yield connection

    def before_deleting(self) -> None:
        """A projection that keeps something of a deleted game must have read its log first.

        One that fails or is far behind holds up no deletion, and goes without.
        """
        for runner in self.runners.values():
            if runner.projection.fold and runner.projection.rows_of:
                with suppress(Exception), self.reading(runner.projection):
                    pass

    def copy_the_feed(self) -> bool:
        """One page of it. True if more may be waiting."""
        store = self._store
        if store.upgrade.steps_left():  # The older facts must come first.
            return False
        self._require_own_database()
        copy = feed.move_to_the_archive if self._has_archive else feed.copy_to_a_cache
        with in_turn(self._copying):
            return copy(store.feed, self.database)

    def _copy_the_actions(self) -> bool:
        self._require_own_database()
        copy = actions.move_to_the_archive if self._has_archive else actions.copy_to_a_cache
        return copy(self._store, self.database)

    def _require_own_database(self) -> None:
        if not self._has_archive and self._store.pairing.archive_id():
            raise WrongArchive(MISSING)

    def steps(self) -> dict[str, Step]:
        """What keeps the projections up, so that readers seldom have anything left to apply."""
        own = {f"The projection {name}": runner.step for name, runner in self.runners.items()}
        return {
            "The feed's copy": self.copy_the_feed,
            **own,
            "The actions' copy": self._copy_the_actions,
            "The actions' expiry": partial(actions.forget_the_oldest, self._store, self.database),
        }

    def catch_up(self, *only: Projection) -> Iterator[None]:
        """Bring these projections, or all of them, to the feed's end, a batch at each step."""
        own: list[Step] = [self.runners[each.name].step for each in only]
        steps = [self.copy_the_feed, *own] if only else self.steps().values()
        while any([step() for step in steps]):  # noqa: C419
            yield

    def start(self) -> None:
        """Workers keep up an archive. A cache is left to the API processes that read it."""
        if not self._has_archive and self._following is None:
            self._following = threading.Thread(
                target=keep_doing, args=(self.steps(), self._stopping), daemon=True
            )
            self._following.start()

    def close(self) -> None:
        self._stopping.set()
        if self._following:
            self._following.join(1)
        self.database.close()

    def held_up(self) -> list[str]:
        """The names of the projections that fail, or are far behind. The feed's copy is `feed`."""
        late, names = self._store.clock.now() - _LATE, []
        with self.database.reading() as connection:
            uncopied = self._store.feed.starting_at(feed.first_uncopied(connection), 1)
            if uncopied and uncopied[0].at < late and not self._store.upgrade.steps_left():
                names.append("feed")
            for name, runner in self.runners.items():
                checkpoint = runner.progress(connection).checkpoint or 0
                waiting = feed.facts_after(connection, checkpoint, 1)
                if waiting and (runner.failed_at == checkpoint or waiting[0].at < late):
                    names.append(name)
        return names


def _cache(file: Path) -> Database:
    def make_unless_there(cache: Database) -> None:
        cache.identify(create=True)

    return Database(f"sqlite:///{file.absolute()}", make_unless_there)
