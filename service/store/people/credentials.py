"""Players' and devices' tokens, and portal keys. Each names its owner, and is stored hashed."""

import re
import secrets
from typing import Literal, cast

from msgspec import Struct

from service import ids
from service.times import Millis

#: A device's owner is its class.
Kind = Literal["token", "key", "device"]

#: The expiry of a credential that has none.
NEVER: Millis = 2**53

_SHAPE = re.compile(rf"rami_(token|key|device)_({ids.ID_PATTERN})_[0-9a-f]{{48}}")


class Credential(Struct, frozen=True):
    kind: Kind
    owner: str
    digest: str


def issue(kind: Kind, owner: str) -> tuple[str, str]:
    """A new secret, and its digest."""
    secret = f"rami_{kind}_{owner}_{secrets.token_hex(24)}"
    return secret, ids.digest(secret)


def parse(secret: str) -> Credential | None:
    if not (shape := _SHAPE.fullmatch(secret)):
        return None
    return Credential(cast(Kind, shape[1]), shape[2], ids.digest(secret))
