"""An erased name or a deleted game stays in Redis's files until they are written afresh."""

import time
from collections.abc import Iterator

from service.application.services import Services
from service.store.operations.scrubbing import RedisFiles
from service.times import SECOND, Millis

#: A rewrite copies the whole store, so after one Redis rests this many times as long as it took.
_REST_FACTOR = 20
_SHORTEST_REST: Millis = 20 * SECOND
_REST = "rest_from_scrubbing"
_LEASE: Millis = 60 * SECOND
_POLL_SECONDS = 0.05


def scrub_redis_files(rami: Services) -> Iterator[None]:
    """One scrub covers every erasure and deletion before it."""
    scrubbing, routines = rami.store.scrubbing, rami.store.routines
    if not (scrubbing.is_requested() and routines.claim(_REST, _SHORTEST_REST)):
        return
    with scrubbing.files() as servers:
        # A rewrite that is under way may have started before the erasure, so it does not count.
        yield from _until_written(rami, servers)
        began = time.monotonic()
        scrubbing.begin(_LEASE)
        for start in (RedisFiles.rewrite_append_only_file, RedisFiles.replace_snapshot):
            for files in servers:
                start(files)
            yield from _until_written(rami, servers)
        rest = round((time.monotonic() - began) * _REST_FACTOR * SECOND)
        routines.put_off(_REST, max(rest, _SHORTEST_REST))
        for files in servers:
            files.require_success()
    scrubbing.finish()


def _until_written(rami: Services, servers: list[RedisFiles]) -> Iterator[None]:
    while any(files.are_being_written() for files in servers):
        time.sleep(_POLL_SECONDS)
        rami.store.scrubbing.extend(_LEASE)
        yield
