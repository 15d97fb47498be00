from service.eventsourcing.errors import Unavailable
from service.times import Millis, to_timestamp


class ArchiveUnavailable(Unavailable):
    def __init__(self, cause: str) -> None:
        super().__init__("The archive of older games is unavailable. Try again shortly.", 5)
        #: For the operator. It quotes no data and no password.
        self.cause = cause


class WrongArchive(ArchiveUnavailable):
    """The database answers, but is not one that this release can use with this store."""


class OlderArchive(WrongArchive):
    def __init__(self, last_write: Millis | None, expected: Millis) -> None:
        held = f", and holds nothing after {to_timestamp(last_write)}" if last_write else ""
        super().__init__(
            f"It is older than the store: it was written to at {to_timestamp(expected)}{held}."
            " Put the newer archive back. If that is lost, run"
            " `rami rebuild --accept-older-archive` to go on without its games."
        )


class ReadOnlyArchive(ArchiveUnavailable):
    def __init__(self) -> None:
        super().__init__("It is read-only.")
