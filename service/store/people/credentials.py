"""Player tokens and portal keys. Each names its owner, and only its digest is stored."""

import re
import secrets
from typing import Literal

from msgspec import Struct

from service import ids
from service.times import Millis

Kind = Literal["token", "key"]

#: The expiry of a credential that has none.
NEVER: Millis = 2**53

_SHAPE = re.compile(rf"rami_(token|key)_({ids.ID_PATTERN})_[0-9a-f]{{48}}")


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
    return Credential("key" if shape[1] == "key" else "token", shape[2], ids.digest(secret))
