"""From restored logs to a store that can serve. Backups leave out whatever follows from logs."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from service import game, tournament
from service.application.operations.rebuild import rebuild
from service.application.operations.upgrading import upgrade
from service.application.services import Services
from service.backup.pacing import DiskSet, ShowProgress, counted


@dataclass
class Live:
    """What had not ended when the backup was taken."""

    games: int = 0
    tournaments: int = 0


def remake_derived_data(rami: Services, show: ShowProgress) -> Iterator[str]:
    """Gives a sentence for each log that does not verify."""
    for _ in counted(upgrade(rami), show, "Upgrading"):
        pass
    yield from (o.fault for o in counted(rebuild(rami), show, "Verifying logs") if o.fault)
    for _ in counted(rami.read_side.catch_up() if rami.archive else (), show, "Projecting"):
        pass


def settle_live(rami: Services, show: ShowProgress, *, cancel: bool) -> Live:
    """It comes before the replay, in which the end of a game could pair another round."""
    live = Live()
    with closing(DiskSet()) as games, closing(DiskSet()) as tournaments:
        for id in counted(rami.store.logs.ids(), show, "Finding live games"):
            if (table := rami.tables.find(id)) and not table.game.result:
                live.games += games.add(id)
        # Tournaments are cancelled first, for the same reason.
        for id in filter(tournaments.add, rami.store.tournament_logs.ids()):
            if (found := rami.tournaments.find(id)) and not found.tournament.result:
                live.tournaments += 1
                if cancel:
                    rami.tournaments.change(id, lambda _: [tournament.Cancel()])
        for id in counted(games if cancel else (), show, "Cancelling live games", live.games):
            rami.tables.change(id, lambda table: [] if table.game.result else [game.Cancel()])
    return live
