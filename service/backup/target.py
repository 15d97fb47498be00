"""Where a restore writes. It can be sent to another process, which then connects for itself."""

from functools import cached_property
from typing import Any

from service.application.services import Services
from service.application.wiring import wire
from service.runtime.settings import Settings
from service.store import Store, connect


class Target:
    def __init__(self, settings: Settings, redis_url: str, store: Store | None = None) -> None:
        self.settings, self._redis_url, self._given = settings, redis_url, store

    @cached_property
    def store(self) -> Store:
        return self._given or Store(connect(self._redis_url))

    @cached_property
    def rami(self) -> Services:
        """Not before the store and the archive have been loaded."""
        return wire(self.settings, self.store)

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_this_process, (self.settings, self._redis_url)


_targets: dict[str, Target] = {}


def _in_this_process(settings: Settings, redis_url: str) -> Target:
    return _targets.setdefault(redis_url, Target(settings, redis_url))
