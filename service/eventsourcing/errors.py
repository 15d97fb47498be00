"""The ways in which a command can fail to become events."""

from typing import Any, ClassVar


class Refusal(Exception):
    """No, and nothing has changed. It has a stable code, and a message for the caller."""

    code: ClassVar[str]


class KeyReused(Refusal):
    code = "idempotency_key_reused"

    def __init__(self) -> None:
        super().__init__("This Idempotency-Key was used for another request. Send a new key.")


class TryLater(Refusal):
    def __init__(self, message: str, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unavailable(TryLater):
    code = "unavailable"


class UnreadableLog(Refusal):
    """A stored entry is damaged, or is no event that this release knows. Other logs are fine."""

    code = "log_unreadable"

    def __init__(self, version: int) -> None:
        super().__init__(
            f"Event {version} of this log cannot be read, and trying again will not help."
            " The operator has been told."
        )
        self.version = version
        #: The aggregate before that entry, if there is one. It tells whose log this is.
        self.readable: Any = None
        #: Its portal, where that is known although no entry can be read.
        self.owner: str | None = None
