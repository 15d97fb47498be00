"""A client that retries as a good one should: any API process, the same idempotency key."""

import random
import time
from collections import Counter

import requests

from tests.clients import Client

_PAUSE_SECONDS = 0.1
_PATIENCE_SECONDS = 120


class GaveUp(Exception):
    """The run is over, and this client was still waiting."""


class Caller:
    def __init__(self, urls, giving_up):
        self._clients = [Client.over_http(url) for url in urls]
        self._giving_up = giving_up
        self.retries = Counter()

    def as_(self, token):
        return random.choice(self._clients).with_token(token)

    def call(self, token, method, path, body=None, key=None):
        """The first answer that is not a 503."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._giving_up.is_set():
            assert time.monotonic() < deadline, f"{method} {path} was never served"
            try:
                answer = self.as_(token).request(method, path, body, key=key)
            except requests.RequestException:
                self.retries["no answer"] += 1
            else:
                if answer.status != 503:
                    return answer
                self.retries["a 503"] += 1
            time.sleep(_PAUSE_SECONDS)
        raise GaveUp

    def get(self, token, path):
        return self.call(token, "GET", path).ok

    def pages(self, token, path):
        """Every item of a list."""
        items, cursor = [], ""
        while (page := self.get(token, f"{path}?limit=100{cursor}"))["items"]:
            items += page["items"]
            if page["next_cursor"] is None:
                break
            cursor = f"&cursor={page['next_cursor']}"
        return items

    def follow(self, token, game_id, events):
        """Add a game's events to a list until it ends, reconnecting as `EventSource` does."""
        while not (events and events[-1]["type"] == "ended") and not self._giving_up.is_set():
            resume = {"Last-Event-ID": str(events[-1]["version"] if events else 0)}
            try:
                with self.as_(token).stream({"id": game_id}, headers=resume) as stream:
                    assert stream.status in (200, 503), f"A stream answered {stream.status}"
                    for _, _, event in stream if stream.status == 200 else ():
                        events.append(event)
            except requests.RequestException:
                self.retries["a broken stream"] += 1
            time.sleep(_PAUSE_SECONDS)
