from service import ids
from service.application.access import Caller
from service.application.services import Services
from service.store.logs.actions import Action, Deed
from service.store.people.portals import PUBLIC_PORTAL


def record(
    rami: Services,
    caller: Caller,
    deed: Deed,
    *,
    player_id: str | None = None,
    game_id: str | None = None,
    tournament_id: str | None = None,
) -> None:
    """Call it once the deed is allowed, and before it is done, so that no crash can hide one."""
    if caller.portal_id == PUBLIC_PORTAL:
        return  # Guests have no portal that could read it.
    key_id = caller.credential.digest[: ids.ID_LENGTH] if caller.is_portal else None
    action = Action(
        caller.portal_id, deed, key_id, caller.player_id, player_id, game_id, tournament_id
    )
    rami.store.actions.record([action], rami.store.clock.now())
