"""Ed25519 keys as JSON Web Keys (RFC 8037)."""

import base64
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

KEY_BYTES = 32


def public(key_id: str) -> dict[str, str]:
    x = encode(bytes.fromhex(key_id))
    return {"kty": "OKP", "crv": "Ed25519", "alg": "EdDSA", "use": "sig", "kid": key_id, "x": x}


def key_id_of(key: Any) -> str:
    """The id of a key, worked out from the key itself. Raises `ValueError`."""
    match key:
        case {"kty": "OKP", "crv": "Ed25519", "x": str(x)} if len(raw := decode(x)) == KEY_BYTES:
            return raw.hex()
    raise ValueError("Not an Ed25519 key.")


def verifies(key_id: str, signature: str, signed: bytes) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key_id))
        key.verify(bytes.fromhex(signature), signed)
    except (InvalidSignature, ValueError):
        return False
    return True


def encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def decode(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")
