"""The ids of games, players and portals, and the digests that stand for users' text."""

import hashlib
import re
import secrets

ID_LENGTH = 20
ID_PATTERN = f"[0-9a-f]{{{ID_LENGTH}}}"


def new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)


def is_id(text: str) -> bool:
    return re.fullmatch(ID_PATTERN, text) is not None


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
