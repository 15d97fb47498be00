"""A checkpoint: the server's signed word on what a ledger held, up to one of its entries."""

from typing import Annotated, Any, BinaryIO, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from service.audit import jwk
from service.audit.keyring import Keyring
from service.audit.ledger import LEDGER_FORMAT
from service.audit.quoting import excerpt
from service.audit.reading import Unreadable, parse_json, read_text
from service.audit.respelling import SAVE_AS_SENT, usual_time
from service.eventsourcing.chain import canonical

Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
Count = Annotated[int, Meta(ge=0)]
Word = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}\Z")]
Timestamp = Annotated[str, Meta(pattern=r"^[0-9]{4}-[0-9-]{5}T[0-9:]{8}\.[0-9]{3}Z\Z")]


class Checkpoint(Struct, frozen=True, forbid_unknown_fields=True, tag="checkpoint"):
    format: int
    portal_id: Word
    epoch: Count
    #: How many entries it covers, and the hash of the last of them.
    size: Count
    hash: Hash
    #: How many entries the whole ledger had at `signed_at`. It shows a ledger that has shrunk.
    ledger_size: Count
    signed_at: Timestamp
    key_id: Hash
    signature: Annotated[str, Meta(pattern=r"^[0-9a-f]{128}\Z")]

    @property
    def signed(self) -> bytes:
        """What the signature covers."""
        document = msgspec.to_builtins(self)
        del document["signature"]
        return canonical(document)

    def signed_with(self, keyring: Keyring) -> Self:
        unsigned = replace(self, key_id=keyring.key_id)
        return replace(unsigned, signature=keyring.sign(unsigned.signed))


def read_checkpoint(file: BinaryIO) -> Checkpoint:
    """Raises `Unreadable`. The signature has not been checked."""
    return checkpoint_from(parse_json(read_text(file), _require_a_checkpoint))


def _require_a_checkpoint(document: Any) -> None:
    match document:
        case {"type": "checkpoint", "format": int(format)} if format != LEDGER_FORMAT:
            raise Unreadable(
                f"The ledger is in format {format}, not {LEDGER_FORMAT}. Upgrade Rami to check it."
            )
        case {"type": "checkpoint"}:
            return
    raise Unreadable("This is not a checkpoint. Get one from /v1/ledger/checkpoint.")


def checkpoint_from(document: Any) -> Checkpoint:
    _require_a_checkpoint(document)
    signed_at = usual_time(given := document.get("signed_at"))
    try:
        usual = msgspec.convert({**document, "signed_at": signed_at}, Checkpoint)
    except ValueError as error:
        raise Unreadable(f"The checkpoint is malformed: {excerpt(str(error))}.") from None
    may_be_rounded = signed_at != given and signed_at.endswith(".000Z")
    if may_be_rounded and not jwk.verifies(usual.key_id, usual.signature, usual.signed):
        raise Unreadable(f"A client has rounded the checkpoint's time. {SAVE_AS_SENT}")
    return usual
