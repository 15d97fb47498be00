"""From restored logs to a store that can serve. Backups leave out whatever follows from logs."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from more_itertools import chunked, consume

from service import game, tournament
from service.application.operations.rebuild import BATCH, rebuild_some
from service.application.operations.replay import Log, all_logs
from service.application.operations.upgrading import upgrade
from service.application.services import Services
from service.backup.manifest import Manifest
from service.backup.target import Target
from service.disk_map import DiskMap
from service.projections import runner
from service.runtime.all_cores import AllCores
from service.runtime.progress import progress
from service.times import SECOND, Millis, from_timestamp

#: How far Redis's clock may be from a host's.
CLOCK_SKEW: Millis = 300 * SECOND


@dataclass
class Live:
    """What had not ended when the backup was taken."""

    games: int = 0
    tournaments: int = 0


def remake_derived_data(target: Target, cores: AllCores, manifest: Manifest) -> Iterator[str]:
    """Gives a sentence for each log that does not verify."""
    rami, recently = target.rami, from_timestamp(manifest.taken_at) - CLOCK_SKEW

    def must_keep_order(logs: Sequence[Log]) -> bool:
        """A game that ended during the backup has yet to be given its place in the feed."""
        return any(log.at >= recently or log.kind != "game" for log in logs)

    consume(progress(upgrade(rami), "Upgrading"))
    logs = chunked(progress(all_logs(rami), "Verifying logs", manifest.games), BATCH)
    for faults in cores.in_order(partial(_faults_in, target), logs, alone=must_keep_order):
        yield from faults
        if rami.archive:  # Meanwhile, since this process has little else to do.
            consume(rami.read_side.catch_up(), BATCH // runner.BATCH)
    consume(progress(rami.read_side.catch_up() if rami.archive else (), "Projecting"))


def _faults_in(target: Target, logs: Sequence[Log]) -> list[str]:
    return [outcome.fault for outcome in rebuild_some(target.rami, logs) if outcome.fault]


def settle_live(rami: Services, *, cancel: bool) -> Live:
    """It comes before the replay, in which the end of a game could pair another round."""
    live = Live()
    with closing(DiskMap()) as games, closing(DiskMap()) as tournaments:
        for id in _not_seen_to_end(rami):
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


def _not_seen_to_end(rami: Services) -> Iterator[str]:
    """By their last events alone, which spares reading nearly every log."""
    for ids in chunked(progress(rami.store.logs.ids(), "Finding live games"), 500):
        lasts = rami.store.logs.last_entries(ids)
        ended = {id for id, last in lasts.items() if isinstance(last.event, game.Ended)}
        yield from (id for id in ids if id not in ended)
