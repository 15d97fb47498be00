"""Every Redis key and channel. Users' text enters a key only as a digest.

What is between braces is the Redis Cluster hash tag: keys that one script touches share it.
"""

import zlib
from itertools import count

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from service.ids import digest

FORMAT = "rami:format"
#: A key without braces is its own hash tag, so these two share a slot with `FORMAT`.
UPGRADED_AT = "rami:{rami:format}:upgraded-at"
UPGRADE_STEPS = "rami:{rami:format}:backfills"
ARCHIVE = "rami:archive"
ARCHIVE_COMMITS = "rami:archive-commits"
#: The public halves of the signing keys, newest first.
SIGNING_KEYS = "rami:{rami:format}:signing-keys"
#: Exists while Redis's files are known to hold nothing that has been erased or deleted.
SCRUBBED = "rami:routine:scrubbed"
#: Set from the start of `rami restore` until it has succeeded. The lock lasts while one runs.
RESTORING = "rami:restoring"
RESTORE_LOCK = "rami:routine:restore"
CLOCK = "rami:{clock}:time"
BEATS = "rami:{clock}:beats"
OUTAGE = "rami:{clock}:outage"
UNREADABLE = "rami:unreadable"
CLASSES_DELETING = "rami:classes-deleting"
FEED = "rami:{feed}:facts"
#: The last position that the feed has given out.
FEED_END = "rami:{feed}:end"
ACTIONS = "rami:{actions}:recorded"
ACTIONS_END = "rami:{actions}:end"
ALL_LISTINGS = "rami:{*}:games:*"
ALL_INVITES = "rami:invite:*"
#: `<log id> <hash>` after each append, `<player or portal id>` when its access changes, and
#: `<player id>:seats,… <game id>` when players are seated; `<player id>:presence,… changed`.
NOTICES = "rami:notices"
#: `<schedule key> <time>` when work falls due too soon for a dispatcher's next sweep.
WAKE = "rami:wake"
PORTAL_NAMES = "rami:{portals}:names"
METRIC_TOTALS = "rami:{metrics}:totals"
PROCESSES = "rami:{metrics}:processes"
#: Written by `/readyz`, to learn whether Redis takes writes.
PROBE = "rami:{metrics}:probe"


def _evenly_spread_tags(partitions: int) -> tuple[str, ...]:
    """For each equal range of cluster slots, the first number whose slot lies in it."""
    tags: dict[int, str] = {}
    numbers = map(str, count())
    while len(tags) < partitions:
        tag = next(numbers)
        tags.setdefault(key_slot(tag.encode()) * partitions // REDIS_CLUSTER_HASH_SLOTS, tag)
    return tuple(tags[place] for place in range(partitions))


PARTITIONS = _evenly_spread_tags(64)


def partition(game_id: str) -> str:
    return PARTITIONS[zlib.crc32(game_id.encode()) % len(PARTITIONS)]


def log(id: str, kind: str = "") -> str:
    return f"rami:{{{partition(id)}}}:{kind}log:{id}"


def all_logs(kind: str = "", id_prefix: str = "") -> str:
    return f"rami:{{*}}:{kind}log:{id_prefix}*"


def key_use(id: str, scope: str) -> str:
    return f"rami:{{{partition(id)}}}:receipt:{id}:{digest(scope)}"


def gone(id: str) -> str:
    return f"rami:{{{partition(id)}}}:gone:{id}"


def due(tag: str, kind: str = "") -> str:
    return f"rami:{{{tag}}}:{kind}due"


def outbox(tag: str, kind: str = "") -> str:
    return f"rami:{{{tag}}}:{kind}outbox"


def tries(schedule: str) -> str:
    return f"{schedule}:tries"


def listing(owner: str, audience: str, status: str, level: int) -> str:
    return f"rami:{{{owner}}}:games:{audience}:{status}:{level}"


def tournaments(owner: str, part: str) -> str:
    return f"rami:{{{owner}}}:tournaments:{part}"


def ended(portal_id: str, kind: str = "") -> str:
    return f"rami:{{{portal_id}}}:{kind}ended"


def deleting(kind: str = "") -> str:
    return f"rami:{kind}deleting"


def ledger(portal_id: str, part: str) -> str:
    return f"rami:{{{portal_id}}}:ledger:{part}"


def webhooks(portal_id: str, part: str) -> str:
    return f"rami:{{{portal_id}}}:webhooks:{part}"


def player(player_id: str) -> str:
    return f"rami:{{{player_id}}}:player"


def members(owner: str) -> str:
    return f"rami:{{{owner}}}:members"


def group_name(group_id: str) -> str:
    return f"rami:group:{group_id}:name"


def tokens(player_id: str) -> str:
    return f"rami:{{{player_id}}}:tokens"


def portal(portal_id: str) -> str:
    return f"rami:{{portals}}:portal:{portal_id}"


def school_class(class_id: str) -> str:
    return f"rami:{{{class_id}}}:class"


def classes(portal_id: str) -> str:
    return f"rami:{{{portal_id}}}:classes"


def online(process_id: str) -> str:
    return f"rami:{{clock}}:online:{process_id}"


def routine(name: str) -> str:
    return f"rami:routine:{name}"


def unused_beside(key: str) -> str:
    """A key that never exists, in the same slot as this one."""
    return f"rami:{{{tag_of(key) or key}}}:unused"


def tag_of(key: str) -> str:
    return key.partition("{")[2].partition("}")[0]


def reservation(kind: str, name: str) -> str:
    return f"rami:{kind}:{digest(name)}"


def counter(kind: str, subject: str, window: int) -> str:
    return f"rami:rate:{kind}:{digest(subject)}:{window}"
