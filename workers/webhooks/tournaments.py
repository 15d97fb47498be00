"""The one webhook of a tournament. Like a game's, it is made from the log as it is sent."""

import msgspec

from service.application.services import Services
from service.application.tournaments.access import NoSuchTournament
from service.application.tournaments.queries import players_of
from service.application.tournaments.summaries import webhook
from service.projections.tournaments import WEBHOOK_PREFIX, WEBHOOK_VERSION
from workers.webhooks.messages import Message


def is_a_tournament(subject: str) -> bool:
    return subject.startswith(WEBHOOK_PREFIX)


def tournament_ended(rami: Services, subject: str) -> tuple[Message, bytes] | None:
    """`None` if its log has gone, or a failover has taken back its end."""
    try:
        sheet = rami.tournaments.load(subject.removeprefix(WEBHOOK_PREFIX))
    except NoSuchTournament:
        return None
    if not sheet.tournament.result:
        return None
    document = webhook(sheet, players_of(rami, sheet))
    id = f"msg_{sheet.id}_{sheet.version}_{sheet.hash[:16]}"
    return Message(document["type"], subject, WEBHOOK_VERSION, id), msgspec.json.encode(document)
