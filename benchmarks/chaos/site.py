"""Two API processes, two workers and a portal, on whatever Redis they are given."""

from contextlib import ExitStack

from benchmarks.chaos import checks
from benchmarks.chaos.crowd import Crowd
from benchmarks.chaos.proxy import Proxy
from benchmarks.chaos.receiver import Receiver
from tests.processes import Api, Worker, wait_for


class Site(ExitStack):
    def __init__(self, folder, store_url, queue_url="", **more_settings):
        super().__init__()
        settings = {
            "RAMI_QUEUE_URL": queue_url,
            "RAMI_RATE_LIMITS": "off",
            "RAMI_WEBHOOK_TIMEOUT_SECONDS": 3,
            "RAMI_METRICS_TOKEN": "chaos",
            **more_settings,
        }
        self.apis = [Api(folder, store_url, **settings) for _ in range(2)]
        self.workers = [Worker(folder, store_url, **settings) for _ in range(2)]
        #: From when to when no API process was running, in seconds since 1970.
        self.outages = []

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def _start(self):
        for process in (*self.workers, *self.apis):
            self.enter_context(process)
        #: A fixed address for each API process, which takes a new port when it restarts.
        self.doors = [self.enter_context(Proxy(_port_of(api))) for api in self.apis]
        self.receiver = self.enter_context(Receiver())
        self.portal = self.apis[0].portal(webhook_url=self.receiver.url)
        self.receiver.secret = self.portal.made["webhook_secret"]
        wait_for(lambda: self.portal.get("/readyz").json.get("workers") == 2, 60, "the workers")

    def restart_api(self, number):
        self.doors[number].target_port = _port_of(self.apis[number].start())

    def start_playing(self, seed=0, tables=4):
        urls = [f"http://127.0.0.1:{door.port}" for door in self.doors]
        self.crowd = self.enter_context(Crowd(urls, self.portal.token, seed, tables))
        self.play(moves=tables)

    def play(self, moves, patience=90):
        """Wait until so many more moves have been acknowledged."""
        crowd, goal = self.crowd, self.crowd.moves + moves
        wait_for(lambda: crowd.moves >= goal or crowd.surprises, patience, "play to go on")

    def evidence(self, patience=90):
        for process in (*self.apis, *self.workers):
            if process.process.poll() is not None:
                self.crowd.surprises.append(f"A process has died: {process.log[-500:]}")
        return checks.gather(self.crowd, self.receiver, self.outages, patience)


def _port_of(api):
    return int(api.url.rpartition(":")[2])
