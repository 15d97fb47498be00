"""The one webhook of a tournament. Like a game's, it is made from the log as it is sent."""

import msgspec

from service.application.services import Services
from service.application.tournaments.summaries import webhook
from service.application.webhooks.owing import TOURNAMENT_VERSION
from service.store.logs.loose_ends import TOURNAMENT_PREFIX
from workers.webhooks.messages import Message


def is_a_tournament(subject: str) -> bool:
    return subject.startswith(TOURNAMENT_PREFIX)


def tournament_ended(rami: Services, subject: str) -> tuple[Message, bytes] | None:
    """`None` if a failover has taken back its end."""
    aggregate = rami.tournaments.load(subject.removeprefix(TOURNAMENT_PREFIX))
    if not aggregate.tournament.result:
        return None
    find = rami.store.players.get_unless_erased
    document = webhook(aggregate, {id: find(id) for id in aggregate.tournament.entrants})
    id = f"msg_{aggregate.id}_{aggregate.version}_{aggregate.hash[:16]}"
    return Message(document["type"], subject, TOURNAMENT_VERSION, id), msgspec.json.encode(document)
