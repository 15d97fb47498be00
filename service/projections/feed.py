"""The feed's copy in SQL. The outbox repeats itself, so this is where doubles are dropped."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict, replace
from sqlalchemy import Connection, bindparam, delete, func, insert, select

from service.archive.database import Database
from service.archive.schema import checkpoints, feed
from service.store.logs.feed import Fact, Feed, Noted

#: Facts copied in one transaction.
_PAGE = 1000

HEAD = select(func.coalesce(func.max(feed.c.position), 0))
_FACTS = select(feed.c.position, *(feed.c[name] for name in Fact.__struct_fields__))
_AFTER = _FACTS.where(feed.c.position > bindparam("after")).order_by(feed.c.position)
_OWN_CHECKPOINT = checkpoints.c.name == "feed"
_LAST_COPIED = select(checkpoints.c.last_fact).where(_OWN_CHECKPOINT)


def facts_after(connection: Connection, position: int, limit: int, skip: int = 0) -> list[Noted]:
    rows = connection.execute(_AFTER.limit(limit).offset(skip), {"after": position}).all()
    return [Noted(position, Fact(*fields)) for position, *fields in rows]


def append(connection: Connection, facts: Sequence[Noted]) -> None:
    """Each keeps its position if it can. After a failover, Redis may give one out again."""
    subjects = feed.c.subject.in_({fact.subject for _, fact in facts})
    earlier = defaultdict[str, list[Fact]](list)
    for _, *fields in connection.execute(_FACTS.where(subjects)).all():
        earlier[(fact := Fact(*fields)).subject].append(fact)
    position, rows = connection.scalar(HEAD) or 0, list[dict[str, Any]]()
    for noted in facts:
        fact = replace(noted.fact, at=noted.at)
        if not any(_makes_a_double_of(known, fact) for known in earlier[fact.subject]):
            earlier[fact.subject].append(fact)
            position = max(noted.position, position + 1)
            rows.append({"position": position, **asdict(fact)})
    if rows:
        connection.execute(insert(feed), rows)


def _makes_a_double_of(known: Fact, fact: Fact) -> bool:
    """A game that a failover revived can end again, with another hash. A deleted one cannot."""
    if known.kind in ("deleted", "erased"):
        return True
    is_alike = (known.kind, known.hash) == (fact.kind, fact.hash)
    return is_alike and (fact.kind == "ended" or known.at == fact.at)


def first_uncopied(connection: Connection) -> int:
    """The position in Redis from which facts still wait. With an archive, all of them do."""
    copied = connection.scalar(_LAST_COPIED)
    return msgspec.json.decode(copied, type=Noted).position + 1 if copied else 0


def move_to_the_archive(source: Feed, archive: Database) -> bool:
    """One page of facts. True if more may be waiting."""
    if facts := source.starting_at(0, _PAGE):
        source.wait_for_a_replica()
        with archive.writing("feed") as connection:
            append(connection, facts)
        source.remove(facts)
    return len(facts) == _PAGE


def copy_to_a_cache(source: Feed, cache: Database) -> bool:
    """As above, but Redis keeps the facts. So where the two disagree, the cache starts again."""
    with cache.reading() as connection:
        copied = connection.scalar(_LAST_COPIED)
    last = msgspec.json.decode(copied, type=Noted) if copied else None
    facts = source.starting_at(last.position if last else 0, _PAGE)
    if facts == ([last] if last else []):
        return False
    source.wait_for_a_replica()
    is_rolled_back = last is not None and facts[:1] != [last]
    with cache.writing("feed", durable=False) as connection:
        if connection.scalar(_LAST_COPIED) != copied:
            return True  # Another process was quicker.
        if is_rolled_back:
            connection.execute(delete(feed))
            connection.execute(delete(checkpoints))
            return True
        append(connection, facts)
        connection.execute(delete(checkpoints).where(_OWN_CHECKPOINT))
        connection.execute(
            insert(checkpoints).values(name="feed", last_fact=msgspec.json.encode(facts[-1]))
        )
    return len(facts) == _PAGE
