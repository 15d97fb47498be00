"""Real Sentinel groups and Clusters on loopback, with passwords."""

import re
import subprocess
from contextlib import ExitStack, suppress
from urllib.parse import quote

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.processes import Process, RedisServer, free_port, program, wait_for

PASSWORD = "p@ss/word"
SENTINEL_PASSWORD = "look&out"
SLOTS = 16384


class Node(RedisServer):
    def __init__(self, folder, *options, server=None):
        logins = ["--requirepass", PASSWORD, "--masterauth", PASSWORD]
        super().__init__(folder, *logins, "--repl-diskless-sync-delay", 0, *options, server=server)
        self.host, self.address = "127.0.0.1", f"127.0.0.1:{self.port}"
        self.url = f"redis://:{quote(PASSWORD, safe='')}@{self.address}"
        # Sentinel throws out every client of a server that it promotes or demotes.
        again = Retry(NoBackoff(), 2, (redis.ConnectionError,))
        self.client = redis.Redis.from_url(self.url, socket_timeout=30, protocol=2, retry=again)

    @property
    def replication(self):
        return self.client.info("replication")

    def has_caught_up_with(self, primary):
        written = primary.replication["master_repl_offset"]
        own = self.replication
        return own.get("master_link_status") == "up" and own["slave_repl_offset"] >= written

    def replicate(self, primary):
        self.client.replicaof("127.0.0.1", primary.port)
        wait_for(lambda: self.has_caught_up_with(primary), 60, "the replica")


class Sentinel(Process):
    def __init__(self, folder, primary, quorum):
        self.port, config = free_port(), folder / "sentinel.conf"
        command = [program("redis-server", "valkey-server"), config, "--sentinel"]
        super().__init__(command, folder / "sentinel.log")
        lines = [
            "bind 127.0.0.1",
            f"port {self.port}",
            f'dir "{folder}"',
            f"requirepass {SENTINEL_PASSWORD}",
            f"sentinel monitor rami 127.0.0.1 {primary.port} {quorum}",
            f"sentinel auth-pass rami {PASSWORD}",
            "sentinel down-after-milliseconds rami 2000",
            "sentinel failover-timeout rami 4000",
        ]
        config.write_text("\n".join(lines))
        self.client = redis.Redis("127.0.0.1", self.port, password=SENTINEL_PASSWORD, protocol=2)

    def is_ready(self):
        with suppress(redis.RedisError):
            replicas = self.client.sentinel_slaves("rami")
            return replicas and replicas[0]["master-link-status"] == "ok"

    @property
    def view(self):
        return self.client.sentinel_master("rami", return_responses=True)


class SentinelGroup(ExitStack):
    """A primary, a replica and their Sentinels."""

    def start(self, folder, sentinels):
        self.primary = self.enter_context(Node(folder / "primary"))
        self.replica = self.enter_context(Node(folder / "replica"))
        self.replica.replicate(self.primary)
        self.sentinels = [
            self.enter_context(Sentinel(folder / f"sentinel-{n}", self.primary, sentinels // 2 + 1))
            for n in range(sentinels)
        ]
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        self.url = (
            f"redis+sentinel://:{quote(PASSWORD, safe='')}@{hosts}/rami/3"
            f"?sentinel_password={quote(SENTINEL_PASSWORD)}"
        )
        others = sentinels - 1
        wait_for(lambda: all(s.view["num-other-sentinels"] == others for s in self.sentinels))
        return self

    def wait_for_failover(self):
        port = self.replica.port
        wait_for(lambda: all(s.view["port"] == port for s in self.sentinels), 120, "a failover")


class Cluster(ExitStack):
    def start(self, folder):
        self._folder, self.nodes = folder, []
        for place in range(3):
            first, after = place * SLOTS // 3, (place + 1) * SLOTS // 3
            node = self._start_node()
            node.client.execute_command("CLUSTER SET-CONFIG-EPOCH", place + 1)
            node.client.execute_command("CLUSTER ADDSLOTSRANGE", first, after - 1)
        self._introduce()
        hosts = ",".join(node.address for node in self.nodes)
        self.url = f"redis+cluster://:{quote(PASSWORD, safe='')}@{hosts}"
        return self

    def add_node(self):
        node = self._start_node()
        self._introduce()
        return node

    def add_replica(self, primary):
        node = self.add_node()
        node.client.execute_command("CLUSTER REPLICATE", primary.id)
        wait_for(lambda: node.has_caught_up_with(primary), 60, "the replica")
        wait_for(lambda: self._views_of(node, r"\S+ \S*slave") == {True}, 60, "the replica")
        return node

    def remove_node(self, node):
        """It goes on running, and answering pings, as a Cluster of its own."""
        self.nodes.remove(node)
        self._manage("del-node", self.nodes[0].address, node.id)

    def owner_of(self, slot):
        ranges = self.nodes[0].client.execute_command("CLUSTER", "SLOTS")
        port = next(owner[1] for first, last, owner, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    def wait_for_successor(self, old, new):
        """Until every node has `new` as a primary with slots, and `old` with none."""
        serving = r"\S+ \S*master.* (dis)?connected \d"
        wait_for(lambda: self._views_of(new, serving) == {True}, 60, "a failover")
        wait_for(lambda: self._views_of(old, serving) == {False}, 60, "a failover")

    def reshard(self, source, target, slots):
        options = ["--cluster-from", source.id, "--cluster-to", target.id]
        self._manage("reshard", source.address, *options, "--cluster-slots", str(slots))

    def begin_moving(self, slot, source, target):
        target.client.execute_command("CLUSTER SETSLOT", slot, "IMPORTING", source.id)
        source.client.execute_command("CLUSTER SETSLOT", slot, "MIGRATING", target.id)

    def move_keys(self, source, target, keys):
        source.client.migrate("127.0.0.1", target.port, keys, 0, 10_000, auth=PASSWORD)

    def finish_moving(self, slot, source, target):
        while keys := source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 100):
            self.move_keys(source, target, keys)
        for node in dict.fromkeys([target, source, *self.nodes]):
            node.client.execute_command("CLUSTER SETSLOT", slot, "NODE", target.id)

    def _manage(self, *args):
        """As an operator does it."""
        command = [program("redis-cli", "valkey-cli"), "-a", PASSWORD, "--cluster", *args]
        command += ["--cluster-yes"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=180)
        assert done.returncode == 0, done.stdout[-2000:]

    def _views_of(self, subject, pattern):
        """For each node, whether its line about `subject` in CLUSTER NODES matches."""
        views = [node.client.execute_command("CLUSTER", "NODES").decode() for node in self.nodes]
        return {bool(re.search(rf"^{subject.id} {pattern}", view, re.M)) for view in views}

    def _start_node(self):
        # The bus is 10000 above the port by default, which may be taken, or no port at all.
        bus_port = free_port()
        options = ["--cluster-enabled", "yes", "--cluster-port", bus_port, "--appendonly", "yes"]
        node = self.enter_context(Node(self._folder / f"node-{len(self.nodes)}", *options))
        node.bus_port, node.id = bus_port, node.client.execute_command("CLUSTER", "MYID").decode()
        self.nodes.append(node)
        return node

    def _introduce(self):
        for place, node in enumerate(self.nodes):
            for other in self.nodes[:place]:
                node.client.execute_command("CLUSTER MEET", "127.0.0.1", other.port, other.bus_port)
        wait_for(lambda: all(map(self._is_settled, self.nodes)), 60, "the Cluster")

    def _is_settled(self, node):
        known = node.client.execute_command("CLUSTER", "NODES").decode()
        is_up = b"cluster_state:ok" in node.client.execute_command("CLUSTER", "INFO")
        return is_up and all(other.id in known for other in self.nodes)
