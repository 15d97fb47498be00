"""What a worker does when a tournament falls due, so that it never stalls."""

from contextlib import suppress

from service.application.errors import NoSuchGame
from service.application.services import Services
from service.application.tournaments.access import NoSuchTournament
from service.application.tournaments.games import RoundGames
from service.application.tournaments.taking_part import withdrawals_owed
from service.eventsourcing.errors import UnreadableLog
from service.store.logs.schedule import Work
from service.tournament import Command, MoveOn, Pairing, Score, TournamentOver, due_at
from service.tournament.aggregate import TournamentAggregate
from service.tournament.scoring import LOSS, score_of


def attend(rami: Services, work: Work) -> None:
    """Run twice, late, or in two workers at once, it pairs a round once: one append wins.

    While a round is simply being played, the work stays leased. It therefore comes back, at
    intervals that grow to a minute, until an append replaces it.
    """
    due = rami.store.tournament_logs.due
    try:
        aggregate = rami.tournaments.load(work.log_id)
    except NoSuchTournament:
        due.settle([work])
        return
    with suppress(TournamentOver):
        if aggregate.version != work.version or due_at(aggregate.tournament) is None:
            # A failover or a restore has left work from another history.
            rami.tournaments.touch(aggregate.id)
            due.settle([work])
        elif not aggregate.tournament.round.unscored:
            withdrawals = withdrawals_owed(rami, [*aggregate.tournament.entrants])
            rami.tournaments.change(aggregate.id, lambda _: [*withdrawals, MoveOn()])
        else:
            _check_the_games(rami, aggregate)


def _check_the_games(rami: Services, aggregate: TournamentAggregate) -> None:
    """The subscribers have usually done all this. A failover can lose what they wrote."""
    RoundGames(rami).apply(aggregate)
    scores = [_score_if_over(rami, pairing) for pairing in aggregate.tournament.round.unscored]
    if missed := [score for score in scores if score]:
        rami.tournaments.change(aggregate.id, lambda _: missed)


def _score_if_over(rami: Services, pairing: Pairing) -> Command | None:
    try:
        game = rami.tables.load(pairing.game_id).game
    except (NoSuchGame, UnreadableLog):
        return Score(pairing.game_id, (LOSS,) * len(pairing.player_ids))
    return score_of(game, pairing.player_ids) if game.result else None
