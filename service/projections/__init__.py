"""What follows from the games' logs. Appends, the outbox and `rami rebuild` all use this list."""

from service.eventsourcing.projection import Subscriber
from service.game.table import Table
from service.projections.endings import Endings
from service.projections.invites import Invites
from service.projections.ledger import LedgerNotes
from service.projections.lists import Lists
from service.projections.reminders import OwedReminders
from service.projections.results import Results
from service.projections.stats import Stats
from service.projections.webhooks import OwedWebhooks
from service.store import Store


def projections(store: Store) -> list[Subscriber[Table]]:
    """In the order in which they are applied. Those that have a `name` can be reset."""
    return [
        Lists(store),
        Invites(store),
        Results(store),
        Stats(store),
        LedgerNotes(store),
        OwedWebhooks(store),
        OwedReminders(store),
        Endings(store),  # Last, since a game may leave Redis as soon as it is listed there.
    ]
