"""From restored logs to a store that can serve. Backups leave out whatever follows from logs."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from more_itertools import consume

from service import game, tournament
from service.application.operations.rebuild import rebuild
from service.application.operations.upgrading import upgrade
from service.application.services import Services
from service.disk_map import DiskMap
from service.runtime.progress import progress


@dataclass
class Live:
    """What had not ended when the backup was taken."""

    games: int = 0
    tournaments: int = 0


def remake_derived_data(rami: Services) -> Iterator[str]:
    """Gives a sentence for each log that does not verify."""
    consume(progress(upgrade(rami), "Upgrading"))
    yield from (o.fault for o in progress(rebuild(rami), "Verifying logs") if o.fault)
    consume(progress(rami.read_side.catch_up() if rami.archive else (), "Projecting"))


def settle_live(rami: Services, *, cancel: bool) -> Live:
    """It comes before the replay, in which the end of a game could pair another round."""
    live = Live()
    with closing(DiskMap()) as games, closing(DiskMap()) as tournaments:
        for id in progress(rami.store.logs.ids(), "Finding live games"):
            if (table := rami.tables.find(id)) and not table.game.result:
                live.games += games.add(id)
        # Tournaments are cancelled first, for the same reason.
        for id in filter(tournaments.add, rami.store.tournament_logs.ids()):
            if (found := rami.tournaments.find(id)) and not found.tournament.result:
                live.tournaments += 1
                if cancel:
                    rami.tournaments.change(id, lambda _: [tournament.Cancel()])
        for id in progress(games if cancel else (), "Cancelling live games", live.games):
            rami.tables.change(id, lambda table: [] if table.game.result else [game.Cancel()])
    return live
