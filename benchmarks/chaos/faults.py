"""The faults. Each does its harm while games are in play, and then starts what it has killed."""

import hashlib
import os
import random
import signal
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from importlib.resources import files

from benchmarks.chaos.archive import Archive
from benchmarks.chaos.crowd import KINDS
from benchmarks.chaos.proxy import Proxy
from benchmarks.chaos.site import Site
from service.game.clock import TIME_TO_LOOK_AT_THE_DEAL
from service.store import keys
from service.store.client.pool import TIMEOUT_SECONDS
from service.times import SECOND
from tests.processes import DURABLE, RedisServer, wait_for

#: What an append looks like on the wire, and its reply when it has been written.
APPEND = hashlib.sha1((files("service.store") / "lua/append.lua").read_bytes()).hexdigest().encode()
WRITTEN = b":1\r\n"

#: Longer than the three turns that forfeit a game, at every timed table.
OUTAGE_SECONDS = TIME_TO_LOOK_AT_THE_DEAL / SECOND + 3 * max(k.turn_seconds for k in KINDS) + 2


class Chaos:
    def __init__(self, exits, folder, seed):
        self._exits, self._folder = exits, folder
        self._chance = random.Random(seed)
        self._store = exits.enter_context(RedisServer(folder / "store", *DURABLE))
        self._queue = exits.enter_context(RedisServer(folder / "queue"))
        self._wire = exits.enter_context(Proxy(self._store.port))
        store_url = f"redis://127.0.0.1:{self._wire.port}"
        self._archive = exits.enter_context(Archive())
        archiving = {
            "RAMI_ARCHIVE_URL": self._archive.database_url,
            "RAMI_ARCHIVE_AFTER_SECONDS": 0,
        }
        self.site = exits.enter_context(Site(folder, store_url, self._queue.url, **archiving))
        self.done = Counter()

    def schedule(self, length):
        """Shuffled rounds of every kind of fault, so that a short run leaves none out."""
        faults = []
        while len(faults) < length:
            faults += self._chance.sample(FAULTS, len(FAULTS))
        return faults[:length]

    def inflict(self, fault):
        self.site.play(moves=self._chance.randint(5, 30))
        time.sleep(self._chance.uniform(0, 0.05))
        fault(self)
        self.done[fault.__name__] += 1

    def evidence(self, patience=90):
        """Gathered once every game has had time to reach the archive."""
        self.site.crowd.finish(patience)
        with suppress(AssertionError):  # A check names those that are left.
            wait_for(lambda: not self._games_in_redis(), patience)
        evidence = self.site.evidence(patience)
        with suppress(AssertionError):
            wait_for(self._archive.has_counted_every_game, patience)
        return replace(evidence, holdings=self._archive.holdings(self._games_in_redis()))

    def kill_an_api(self):
        number = self._chance.randrange(len(self.site.apis))
        self.site.apis[number].kill()
        self.site.restart_api(number)

    def take_the_api_away(self):
        """The workers stay up, and could time every player out."""
        site = self.site
        site.crowd.wait_for_a_young_timed_game()
        for api in site.apis:
            api.kill()
        began = time.time()
        time.sleep(OUTAGE_SECONDS)
        site.outages.append((began, time.time()))
        for number in range(len(site.apis)):
            site.restart_api(number)

    def kill_a_worker(self):
        worker = self._chance.choice(self.site.workers)
        self._wait_for_workers()
        worker.kill()
        self._wait_for_workers(but=1)
        worker.start()
        self._wait_for_workers()

    def kill_redis(self):
        self._restart(self._store)

    def kill_the_queue(self):
        """It keeps nothing, so every job in it is lost."""
        self._restart(self._queue)

    def kill_everything(self):
        site = self.site
        everything = [self._store, self._queue, *site.workers, *site.apis]
        for process in self._chance.sample(everything, len(everything)):
            process.kill()
        self._archive.crash()
        for process in (self._store, self._queue, self._archive, *site.workers):
            process.start()
        for number in range(len(site.apis)):
            site.restart_api(number)
        self._wait_for_workers()

    def freeze_redis(self):
        """For so long that callers give up on commands that it will still carry out."""
        with self._frozen_store():
            time.sleep(TIMEOUT_SECONDS + self._chance.uniform(0.1, 1))

    def fail_over_to_a_lagging_replica(self):
        """The replica hears nothing for a while, and then takes over at the store's address."""
        old, folder = self._store, self._folder / f"replica-{self.done.total()}"
        new = self._exits.enter_context(RedisServer(folder, *DURABLE))
        with Proxy(old.port) as link:
            old.client.config_set("repl-diskless-sync-delay", 0)
            new.client.replicaof("127.0.0.1", link.port)
            wait_for(lambda: old.client.wait(1, 100), 90, "the replica")
            time.sleep(1)  # Each process finds a new replica within half of that.
            self.site.play(moves=10)
            link.is_deaf = True
            time.sleep(self._chance.uniform(1.2, 2))
            ahead = old.client.info("replication")["master_repl_offset"]
            old.kill()
            assert new.client.info("replication")["slave_repl_offset"] < ahead, "It did not lag"
            new.client.replicaof("NO", "ONE")
        self._store, self._wire.target_port = new, new.port

    def kill_the_archiver_before_its_commit(self):
        with self._archive.mid_move():
            self._kill_the_workers()
        self._start_the_workers()

    def kill_the_archiver_after_its_commit(self):
        """Redis is frozen meanwhile, so the games are left in both places."""
        with ExitStack() as frozen:
            with self._archive.mid_move():
                before = self._archive.game_ids()
                frozen.enter_context(self._frozen_store())
            wait_for(lambda: len(self._archive.game_ids()) > len(before), 30, "the commit")
            self._kill_the_workers()
        self._start_the_workers()

    def kill_the_database_mid_move(self):
        with self._archive.mid_move():
            self._archive.crash()
        self.site.play(moves=10)
        self._archive.start()

    def kill_a_projection_before_its_commit(self):
        with self._archive.mid_projection():
            self._kill_the_workers()
        self._start_the_workers()

    def kill_the_database_mid_projection(self):
        with self._archive.mid_projection():
            self._archive.crash()
        self._archive.start()

    def lose_an_appends_reply(self):
        self._lose(self._wire, APPEND, WRITTEN)

    def lose_an_appends_reply_and_its_retry(self):
        self._lose(self._wire, APPEND, WRITTEN, and_the_retry=True)

    def lose_an_http_answer(self):
        self._lose(self._chance.choice(self.site.doors), b"POST /v1/games", b"HTTP/1.1 20")

    @contextmanager
    def _frozen_store(self):
        os.kill(self._store.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(self._store.pid, signal.SIGCONT)

    def _kill_the_workers(self):
        for worker in self.site.workers:
            worker.kill()

    def _start_the_workers(self):
        self._wait_for_workers(but=len(self.site.workers))
        for worker in self.site.workers:
            worker.start()
        self._wait_for_workers()

    def _games_in_redis(self):
        logs = self._store.client.scan_iter(keys.all_logs(), count=1000)
        return [key.decode().rpartition(":")[2] for key in logs]

    def _lose(self, proxy, request, reply, **options):
        cuts = proxy.cuts
        proxy.lose_reply(request, reply, **options)
        wait_for(lambda: proxy.cuts > cuts, 90, "a reply to lose")

    def _restart(self, server):
        server.kill()
        time.sleep(self._chance.uniform(0, 0.5))
        server.start()

    def _wait_for_workers(self, but=0):
        """One that is still starting would quit if the next fault took Redis away."""
        expected = [(keys.WAKE.encode(), len(self.site.workers) - but)]
        wait_for(lambda: self._store.client.pubsub_numsub(keys.WAKE) == expected, 90, "workers")


FAULTS = [
    Chaos.kill_an_api,
    Chaos.take_the_api_away,
    Chaos.kill_a_worker,
    Chaos.kill_redis,
    Chaos.kill_the_queue,
    Chaos.kill_everything,
    Chaos.freeze_redis,
    Chaos.fail_over_to_a_lagging_replica,
    Chaos.kill_the_archiver_before_its_commit,
    Chaos.kill_the_archiver_after_its_commit,
    Chaos.kill_the_database_mid_move,
    Chaos.kill_a_projection_before_its_commit,
    Chaos.kill_the_database_mid_projection,
    Chaos.lose_an_appends_reply,
    Chaos.lose_an_appends_reply_and_its_retry,
    Chaos.lose_an_http_answer,
]
