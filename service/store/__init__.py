"""Everything that is kept in Redis. `keys` lists every key."""

from redis import Redis

from service.game import clock as games_clock
from service.store.client.batching import BatchingRedis
from service.store.client.connection import STORE_ERRORS, connect, describe
from service.store.lobby.codes import Codes
from service.store.lobby.lists import Lists
from service.store.lobby.reservations import Reservations
from service.store.logs import codec, tournament_codec
from service.store.logs.actions import Actions
from service.store.logs.event_store import RedisEventStore
from service.store.logs.feed import Feed
from service.store.logs.notices import Notices
from service.store.operations.archive_pairing import ArchivePairing
from service.store.operations.clock import Clock
from service.store.operations.counters import Counters
from service.store.operations.epochs import Epochs
from service.store.operations.health import check_store
from service.store.operations.process_reports import ProcessReports
from service.store.operations.routines import Routines
from service.store.operations.scrubbing import Scrubbing
from service.store.operations.signing_keys import SigningKeys
from service.store.operations.upgrade import Upgrade
from service.store.operations.uptime import Uptime
from service.store.people.classes import Classes
from service.store.people.directory import Directory
from service.store.people.players import Players
from service.store.people.portals import Portals
from service.store.people.presence import Presence
from service.store.webhooks.deliveries import Deliveries
from service.tournament import clock as tournaments_clock

__all__ = ["STORE_ERRORS", "Store", "connect", "describe"]


class Store:
    def __init__(self, redis: Redis, clock: Clock | None = None) -> None:
        self.redis = redis
        self.clock = clock or Clock(redis)
        self.logs = RedisEventStore(redis, codec.encode, codec.decode)
        self.due, self.outbox = self.logs.due, self.logs.outbox
        self.endings, self.tombstones = self.logs.endings, self.logs.tombstones
        self.tournament_logs = RedisEventStore(
            redis, tournament_codec.encode, tournament_codec.decode, kind="tournament-"
        )
        self.tournament_codes = Codes(redis, "tournament-code", tournaments_clock.LONGEST_WAIT)
        self.notices = Notices(redis)
        self.lists = Lists(redis)
        self.feed = Feed(redis)
        self.actions = Actions(redis)
        self.epochs = Epochs(redis)
        self.deliveries = Deliveries(redis)
        self.reservations = Reservations(redis)
        self.invite_codes = Codes(redis, "invite", games_clock.LONGEST_WAIT)
        self.directory = Directory(redis)
        self.upgrade = Upgrade(redis)
        self.routines = Routines(redis)
        self.pairing = ArchivePairing(redis)
        self.scrubbing = Scrubbing(redis)
        self.signing_keys = SigningKeys(redis)
        self.uptime = Uptime(redis)
        self.players = Players(redis)
        self.presence = Presence(redis, self.clock, self.notices)
        self.portals = Portals(redis)
        self.classes = Classes(redis)
        self.counters = Counters(redis)
        self.process_reports = ProcessReports(redis)

    @classmethod
    def open(
        cls, url: str, *, batching: bool = False, upgrade: bool = True, may_forget: bool = True
    ) -> "Store":
        """Connect, and check that Rami can work with what is there. Raises `StartupError`."""
        redis = connect(url, client=BatchingRedis if batching else Redis)
        check_store(redis, upgrade=upgrade, may_forget=may_forget)
        return cls(redis)
