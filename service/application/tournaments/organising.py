"""What an organiser does: make a tournament, start it, move it on, and end it."""

from collections.abc import Sequence

from msgspec.structs import replace

from service import ids
from service.application.access import Caller
from service.application.actions.recording import record
from service.application.classes.access import class_to_change
from service.application.lobby import invites, opening
from service.application.services import Services
from service.application.tournaments import quotas
from service.application.tournaments.access import require_organiser
from service.application.tournaments.entrants import fix_names
from service.application.tournaments.taking_part import withdrawals_owed
from service.eventsourcing.event_store import IdempotencyKey
from service.game import InvalidSetup, Options
from service.tournament import Cancel, Command, Create, Finish, NextRound, Start, Tournament, decide
from service.tournament.aggregate import Header, TournamentAggregate


def create_tournament(
    rami: Services,
    caller: Caller,
    address: str,
    *,
    level: int,
    round_count: int | None,
    options: Options,
    player_ids: Sequence[str],
    class_id: str | None,
    reference: str | None,
    key: IdempotencyKey | None,
) -> TournamentAggregate:
    caller = rami.authenticator.afresh(caller)
    create = Create(
        "",
        caller.portal_id,
        level,
        round_count,
        options,
        caller.player_id,
        player_ids=tuple(player_ids),
        class_id=class_id,
    )
    decide(Tournament(), create, now=0)  # Refuse before anything is spent or reserved.
    # A retry gets the first answer, whatever has been forbidden or used up since.
    if (made := opening.bound_game(rami, key)) and rami.tournaments.store.exists(made):
        return rami.tournaments.touch(made, opening.for_creation(key))
    group_id = _group_of_the_named(rami, caller, player_ids) if player_ids else caller.group_id
    if class_id:
        group_id = class_to_change(rami, caller, class_id).id
    else:
        caller.require_permission("create_tournaments")
    quotas.spend_tournament(rami, caller)
    if not caller.is_portal:
        rami.limits.address_tables.spend(address)
    new_id, key = opening.bind_key(rami, key, ids.new_id()), opening.for_creation(key)
    while not rami.store.tournament_codes.hold(
        caller.portal_id, code := invites.new_code(), new_id
    ):
        pass
    create = replace(create, tournament_id=new_id, group_id=group_id)
    fix_names(rami, new_id, player_ids, among=())
    aggregate = rami.tournaments.create(new_id, Header(code, reference), [create], key)
    return aggregate or rami.tournaments.touch(new_id, key)


def start_tournament(
    rami: Services, caller: Caller, tournament_id: str, key: IdempotencyKey | None
) -> TournamentAggregate:
    _as_organiser(rami, caller, tournament_id, Start(), key)
    return rami.tournaments.load(tournament_id)  # `RoundGames` has opened the round since.


def next_round(
    rami: Services, caller: Caller, tournament_id: str, round: int, key: IdempotencyKey | None
) -> TournamentAggregate:
    _as_organiser(rami, caller, tournament_id, NextRound(round), key)
    return rami.tournaments.load(tournament_id)  # Its games have been stopped and scored since.


def finish_tournament(
    rami: Services, caller: Caller, tournament_id: str, key: IdempotencyKey | None
) -> TournamentAggregate:
    def choose(aggregate: TournamentAggregate) -> list[Command]:
        require_organiser(caller, aggregate.tournament)
        return [*withdrawals_owed(rami, [*aggregate.tournament.entrants]), Finish()]

    return rami.tournaments.change(tournament_id, choose, key)


def cancel_tournament(
    rami: Services, caller: Caller, tournament_id: str, key: IdempotencyKey | None
) -> TournamentAggregate:
    tournament = rami.tournaments.load(tournament_id).tournament
    require_organiser(caller, tournament)
    if not tournament.result:
        record(rami, caller, "cancelled", tournament_id=tournament_id)
    return _as_organiser(rami, caller, tournament_id, Cancel(), key)


def _as_organiser(
    rami: Services, caller: Caller, tournament_id: str, command: Command, key: IdempotencyKey | None
) -> TournamentAggregate:
    def choose(aggregate: TournamentAggregate) -> list[Command]:
        require_organiser(caller, aggregate.tournament)
        return [command]

    return rami.tournaments.change(tournament_id, choose, key)


def _group_of_the_named(rami: Services, caller: Caller, player_ids: Sequence[str]) -> str | None:
    """Refuses players whom the portal cannot seat.

    A tournament between groups is in none, or it would be deleted with one of their classes.
    """
    found = (rami.store.players.get(id, fresh=True) for id in player_ids)
    players = {p.id: p for p in found if p and p.may_sit and p.portal_id == caller.portal_id}
    if gone := [id for id in player_ids if id not in players]:
        raise InvalidSetup("player_ids", f"Unknown or banned: {', '.join(gone)}.")
    groups = {player.group_id for player in players.values()}
    return groups.pop() if len(groups) == 1 else None
