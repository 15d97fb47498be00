"""One POST to a portal. It follows no redirect, and reads no body.

With aiohttp, one deadline covers the whole request, and a host's silent address does not use it up.
urllib3's timeouts are for each address and each read.
"""

import asyncio
import os
import re
import ssl
import time
from collections.abc import Mapping
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cache
from typing import NamedTuple


class Outcome(NamedTuple):
    #: `None` if the portal took it, and otherwise what went wrong, in our words and not its own.
    error: str | None
    #: The seconds for which the portal asked to be left alone, with `Retry-After`.
    retry_after: float = 0


def post(url: str, headers: Mapping[str, str], body: bytes, timeout: float) -> Outcome:
    import aiohttp  # It is slow to load, and a school's worker never sends a webhook.

    try:
        return asyncio.run(asyncio.wait_for(_post(url, headers, body), timeout))
    except TimeoutError:
        return Outcome(f"no answer within {timeout:g} s")
    except (aiohttp.ClientSSLError, aiohttp.ClientConnectorDNSError) as failure:
        return Outcome(failure.os_error.strerror or "the connection failed")
    except OSError as failure:
        return Outcome(os.strerror(failure.errno) if failure.errno else "the connection failed")
    except (aiohttp.ClientError, ValueError):
        return Outcome("the answer was not HTTP")


async def _post(url: str, headers: Mapping[str, str], body: bytes) -> Outcome:
    import aiohttp
    from yarl import URL

    async with (
        aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout()) as session,
        session.post(URL(url, encoded=True), data=body, allow_redirects=False, ssl=_tls()) as reply,
    ):
        if reply.status // 100 == 2:
            return Outcome(None)
        return Outcome(f"status {reply.status}", _seconds_of(reply.headers.get("Retry-After", "")))


def _seconds_of(retry_after: str) -> float:
    """The header holds a number of seconds or a date. Anything else asks for nothing."""
    if re.fullmatch(r"[0-9]+", retry_after.strip()):
        return float(retry_after)
    try:
        date = parsedate_to_datetime(retry_after)
        return max(0, date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0


@cache
def _tls() -> ssl.SSLContext:
    """Made once: loading the system's certificates costs far more than a delivery."""
    return ssl.create_default_context()
