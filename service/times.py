"""Time is whole milliseconds since 1970, and RFC 3339 in UTC wherever it is shown."""

import time
from datetime import UTC, datetime, timedelta
from functools import lru_cache

Millis = int

SECOND: Millis = 1000
DAY: Millis = 24 * 3600 * SECOND

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


@lru_cache(maxsize=256)
def to_timestamp(at: Millis) -> str:
    return f"{_to_the_second(at // SECOND)}.{at % SECOND:03d}Z"


@lru_cache(maxsize=256)
def from_timestamp(timestamp: str) -> Millis:
    return (datetime.fromisoformat(timestamp) - _EPOCH) // _MILLISECOND


@lru_cache(maxsize=256)
def _to_the_second(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))
