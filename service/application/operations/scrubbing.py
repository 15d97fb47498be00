"""An erased name or a deleted game stays in Redis's files until they are written afresh."""

import time
from collections.abc import Iterator

from service.application.services import Services
from service.times import SECOND, Millis

#: A rewrite copies the whole store, so after one Redis rests this many times as long as it took.
_REST_FACTOR = 20
_SHORTEST_REST: Millis = 20 * SECOND
_LEASE: Millis = 60 * SECOND
_POLL_SECONDS = 0.05


def scrub_redis_files(rami: Services) -> Iterator[None]:
    """One scrub covers every erasure and deletion before it."""
    scrubbing, routines = rami.store.scrubbing, rami.store.routines
    # A rewrite that is under way may have started before the erasure.
    if not scrubbing.is_requested() or scrubbing.is_writing():
        return
    if not routines.claim("rest_from_scrubbing", _SHORTEST_REST):
        return
    began = time.monotonic()
    scrubbing.begin(_LEASE)
    for start in (scrubbing.rewrite_append_only_files, scrubbing.replace_snapshots):
        start()
        while scrubbing.is_writing():
            time.sleep(_POLL_SECONDS)
            scrubbing.extend(_LEASE)
            yield
    rest = round((time.monotonic() - began) * _REST_FACTOR * SECOND)
    routines.put_off("rest_from_scrubbing", max(rest, _SHORTEST_REST))
    scrubbing.require_success()
    scrubbing.finish()
