from service.eventsourcing.errors import Unavailable


class ArchiveUnavailable(Unavailable):
    def __init__(self, cause: str) -> None:
        super().__init__("The archive of older games is unavailable. Try again shortly.", 5)
        #: For the operator. It quotes no data and no password.
        self.cause = cause


class WrongArchive(ArchiveUnavailable):
    """The database answers, but is not one that this release can use with this store."""
