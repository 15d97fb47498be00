"""Joining a tournament and leaving it, by choice or by a ban or an erasure."""

from contextlib import suppress

from service.application.access import Caller
from service.application.errors import Forbidden, NotFound
from service.application.lobby import invites
from service.application.services import Services
from service.application.tournaments import quotas
from service.application.tournaments.access import (
    is_for_their_class,
    may_use_code,
    require_sight,
    runs,
)
from service.application.tournaments.crowds import one_at_a_time
from service.application.tournaments.entrants import fix_names
from service.application.tournaments.queries import (
    find_tournament,
    get_tournament,
    live_tournaments_of,
)
from service.eventsourcing.event_store import IdempotencyKey
from service.tournament import Cancel, Command, Enter, Event, TournamentOver, Withdraw, decide
from service.tournament.aggregate import TournamentAggregate
from service.tournament.events import Entered


def join_tournament(
    rami: Services, caller: Caller, address: str, typed: str, key: IdempotencyKey | None
) -> TournamentAggregate:
    caller = rami.authenticator.afresh(caller)
    caller.require_player()
    rami.limits.invite_misses.spend(address)
    aggregate = tournament_with_code(rami, caller, code := invites.as_issued(typed))
    if aggregate or rami.store.invite_codes.find(caller.portal_id, code):  # A table's is no guess.
        rami.limits.invite_misses.refund(address)
    if aggregate is None:
        raise NotFound("No tournament has this code. Check it, or ask the organiser.")
    return _enter(rami, caller, aggregate, key)


def join_without_a_code(
    rami: Services, caller: Caller, tournament_id: str, key: IdempotencyKey | None
) -> TournamentAggregate:
    """For a pupil of its class, or somebody who has left it."""
    caller = rami.authenticator.afresh(caller)
    aggregate = get_tournament(rami, caller, tournament_id)
    tournament = aggregate.tournament
    if not (is_for_their_class(caller, tournament) or caller.id in tournament.entrants):
        raise Forbidden("Only the pupils of its class join a tournament without its code.")
    return _enter(rami, caller, aggregate, key)


def _enter(
    rami: Services, caller: Caller, aggregate: TournamentAggregate, key: IdempotencyKey | None
) -> TournamentAggregate:
    player_id = caller.require_player()

    def choose(latest: TournamentAggregate) -> list[Command]:
        tournament, enter = latest.tournament, Enter(player_id)
        # Leaving and coming back does not undo a name that the organiser gave.
        is_named = player_id in tournament.entrants or player_id in tournament.renamed_at
        if decide(tournament, enter, latest.at) and not is_named:
            fix_names(rami, latest.id, [player_id], among=tournament.entrants)
        return [enter]

    if runs(caller, aggregate.tournament):
        raise Forbidden("The organiser does not play.")
    if player_id not in aggregate.tournament.players_in and not aggregate.tournament.result:
        quotas.spend_tournament(rami, caller)
    with one_at_a_time(f"join {aggregate.id}"):
        return rami.tournaments.change(aggregate.id, choose, key)


def leave_tournament(
    rami: Services, caller: Caller, tournament_id: str, key: IdempotencyKey | None
) -> TournamentAggregate:
    def choose(aggregate: TournamentAggregate) -> list[Command]:
        require_sight(caller, aggregate.tournament)
        if runs(caller, aggregate.tournament):
            raise Forbidden("The organiser does not play. To stop the tournament, cancel it.")
        return [Withdraw(caller.require_player())]

    return rami.tournaments.change(tournament_id, choose, key)


def remove_from_tournaments(rami: Services, player_id: str) -> None:
    """After a ban, or before an erasure. Safe to repeat."""

    def choose(aggregate: TournamentAggregate) -> list[Command]:
        if player_id != aggregate.tournament.setup.organiser_id:
            return [Withdraw(player_id, "removed")]
        # Once it has started, a tournament needs no organiser. A class may have other teachers.
        goes_on = aggregate.tournament.has_started or aggregate.tournament.setup.class_id
        return [] if goes_on else [Cancel()]

    for aggregate in live_tournaments_of(rami, player_id):
        with suppress(TournamentOver):
            rami.tournaments.change(aggregate.id, choose)


def leave_the_classs_tournaments(rami: Services, player_id: str, class_id: str) -> None:
    """Before a pupil moves, or every round would wait for a child who is in another room."""
    for aggregate in live_tournaments_of(rami, player_id):
        if aggregate.tournament.setup.class_id == class_id:
            with suppress(TournamentOver):
                rami.tournaments.change(aggregate.id, lambda _: [Withdraw(player_id, "removed")])


def withdrawals_owed(rami: Services, player_ids: list[str]) -> list[Command]:
    """For those of these players who are banned or erased."""
    return [Withdraw(id, "removed") for id in rami.store.players.may_not_sit(player_ids)]


class EntrantEvictions:
    """Withdraws somebody who joined just as they were banned or erased. See `removal`."""

    def __init__(self, rami: Services) -> None:
        self._rami = rami

    def wants(self, aggregate: TournamentAggregate, event: Event) -> bool:
        return isinstance(event, Entered)

    def apply(self, aggregate: TournamentAggregate) -> None:
        """Looks only at the newest. Everyone is looked at again before a round is paired."""
        newest = [e.event.player_id for e in aggregate.latest if isinstance(e.event, Entered)]
        if withdrawals := withdrawals_owed(self._rami, newest):
            with suppress(TournamentOver):
                self._rami.tournaments.change(aggregate.id, lambda _: withdrawals)


def tournament_with_code(rami: Services, caller: Caller, code: str) -> TournamentAggregate | None:
    if (tournament_id := rami.store.tournament_codes.find(caller.portal_id, code)) is None:
        return None
    aggregate = find_tournament(rami, tournament_id)
    # A try that failed half-way can leave a second code pointing here. Only the log's own counts.
    is_invited = (
        aggregate and aggregate.header.invite_code == code and may_use_code(caller, aggregate.state)
    )
    return aggregate if is_invited else None
