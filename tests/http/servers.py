import re
import sys
from pathlib import Path

from tests.processes import Api

METRICS_TOKEN = "for-the-tests"


class WatchedApi(Api):
    """One API process, with no rate limits, that can say how many streams it holds."""

    def __init__(self, folder, redis_url, **settings):
        settings = {"RAMI_RATE_LIMITS": "off", "RAMI_METRICS_TOKEN": METRICS_TOKEN, **settings}
        super().__init__(folder, redis_url, "--processes", 1, **settings)

    def streams(self):
        """Open streams and long polls. Other processes on the same Redis count too, but late."""
        exposition = self.client.with_token(METRICS_TOKEN).get("/metrics").text
        return float(re.search(r"^rami_streams (\S+)", exposition, re.MULTILINE)[1])

    def duel(self, **fields):
        """Two guests, and their untimed game just dealt, as the first sees it."""
        first, second = self.client.player("Léa"), self.client.player("Tom")
        options = {"turn_seconds": 0, "declare": "manual", **fields.pop("options", {})}
        return first, second, first.game(second.accept(first.create(options=options, **fields)))


class HastyApi(WatchedApi):
    def __init__(self, folder, redis_url, timeout, **settings):
        super().__init__(folder, redis_url, **settings)
        self.command = [sys.executable, "-P", str(Path(__file__).with_name("hasty.py")), timeout]
