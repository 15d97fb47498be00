"""Refusals that come from the service and not from the rules."""

from service.eventsourcing.errors import Refusal, TryLater


class Unauthenticated(Refusal):
    code = "unauthenticated"


class Forbidden(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not_found"


class NoSuchGame(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no such game, or it is not yours to see.")


class CodeOfATournament(NotFound):
    def __init__(self) -> None:
        super().__init__("This is a tournament's code. Send it to POST /v1/tournaments/join.")


class VersionConflict(Refusal):
    code = "version_conflict"


class GameNotOver(Refusal):
    code = "game_not_over"


class RateLimited(TryLater):
    code = "rate_limited"
