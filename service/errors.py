"""Refusals that come from the service and not from the rules."""

from service.game import Refusal


class MalformedJson(Refusal):
    code = "malformed_json"


class BodyTooLarge(Refusal):
    code = "body_too_large"


class UnsupportedMediaType(Refusal):
    code = "unsupported_media_type"


class Unauthenticated(Refusal):
    code = "unauthenticated"


class Forbidden(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not_found"


class NoSuchGame(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no such game, or it is not yours to see.")


class VersionConflict(Refusal):
    code = "version_conflict"


class GameNotOver(Refusal):
    code = "game_not_over"


class KeyReused(Refusal):
    code = "idempotency_key_reused"

    def __init__(self) -> None:
        super().__init__("This Idempotency-Key was used for another request. Send a new key.")


class TryLater(Refusal):
    def __init__(self, message: str, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RateLimited(TryLater):
    code = "rate_limited"


class Unavailable(TryLater):
    code = "unavailable"
