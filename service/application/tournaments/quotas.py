"""How many tournaments one player may make or join, which also bounds the games made for them."""

from itertools import islice

from service.application.access import Caller
from service.application.errors import RateLimited
from service.application.services import Services
from service.application.tournaments.queries import live_tournaments_of


def spend_tournament(rami: Services, caller: Caller) -> None:
    if caller.player_id is None or not rami.settings.rate_limits:
        return
    most = rami.settings.live_tournaments_per_player
    if len([*islice(live_tournaments_of(rami, caller.player_id), most)]) == most:
        raise RateLimited(f"You have {most} tournaments already. Leave or cancel one first.", 60)
    rami.limits.tournaments.spend(caller.player_id)
