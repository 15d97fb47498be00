"""From restored logs to a store that can serve. Backups leave out whatever follows from logs."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass

from service import game, tournament
from service.application.errors import NoSuchGame
from service.application.operations.rebuild import rebuild
from service.application.services import Services
from service.application.tournaments.rebuild import rebuild_tournaments
from service.backup.pacing import DiskSet, ShowProgress, counted
from service.eventsourcing.errors import UnreadableLog
from service.game.table import Table


@dataclass
class Live:
    """What had not ended when the backup was taken."""

    games: int = 0
    tournaments: int = 0


def remake_derived_data(rami: Services, show: ShowProgress) -> Iterator[str]:
    """Gives a sentence for each log that does not verify."""
    for game_id, fault in counted(rebuild(rami, archived=False), show, "Verifying logs"):
        if fault:
            yield f"Game {game_id} does not verify. {fault}"
    for tournament_id, fault in rebuild_tournaments(rami):
        if fault:
            yield f"Tournament {tournament_id} does not verify. {fault}"


def settle_live(rami: Services, show: ShowProgress, *, cancel: bool) -> Live:
    """Cancel them, or else tell every subscriber of them, as the lost outbox would have."""
    live = Live()
    with closing(DiskSet()) as games, closing(DiskSet()) as tournaments:
        for game_id in counted(rami.store.logs.ids(), show, "Finding live games"):
            with suppress(UnreadableLog, NoSuchGame):
                if not rami.tables.load(game_id).game.result:
                    live.games += games.add(game_id)
        # Tournaments come first, or the end of their games would pair another round.
        for id in filter(tournaments.add, rami.tournaments.store.ids()):
            with suppress(UnreadableLog):
                if not rami.tournaments.load(id).tournament.result:
                    live.tournaments += 1
                    if cancel:
                        rami.tournaments.change(id, lambda _: [tournament.Cancel()])
                rami.tournaments.publish(id, 0)
        for game_id in counted(games, show, "Settling live games", live.games):
            if cancel:
                rami.tables.change(game_id, _cancel_unless_ended)
            rami.tables.publish(game_id, 0)
    return live


def _cancel_unless_ended(table: Table) -> list[game.Command]:
    return [] if table.game.result else [game.Cancel()]
