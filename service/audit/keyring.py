"""The server's signing keys, kept in one file that several processes and hosts may share.

The file is a JWK Set. Its first key signs; the others are retired, and only their public half is
kept. It is always replaced whole, so a reader needs no lock.
"""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from service.audit import jwk
from service.files import whole_file


class KeyFileError(Exception):
    """The key file cannot be used. The message is one line, for the operator."""


@dataclass(frozen=True)
class Keyring:
    _private: Ed25519PrivateKey = field(repr=False)
    #: Key ids, newest first.
    retired: tuple[str, ...] = ()

    @classmethod
    def generate(cls, retired: tuple[str, ...] = ()) -> Self:
        return cls(Ed25519PrivateKey.generate(), retired)

    @classmethod
    def open(cls, path: Path, retired: tuple[str, ...] = ()) -> Self:
        """Read the key file, making it first if there is none. Racing processes get one key."""
        try:
            if not path.exists():
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                with whole_file(path, first_wins=True) as file:
                    file.write(cls.generate(retired).encode())
        except OSError as error:
            raise _cannot("make", path, error) from None
        return cls.read(path)

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            current, *retired = json.loads(path.read_bytes())["keys"]
            private = Ed25519PrivateKey.from_private_bytes(jwk.decode(current["d"]))
            keyring = cls(private, tuple(map(jwk.key_id_of, retired)))
            if keyring.key_id != jwk.key_id_of(current):
                raise ValueError("The halves of the key do not match.")
        except OSError as error:
            raise _cannot("read", path, error) from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise KeyFileError(
                f"{path} is damaged or is not a signing key file. Restore it from a backup."
            ) from None
        return keyring

    @property
    def key_id(self) -> str:
        """A key's id is its public half, in hex."""
        return self._private.public_key().public_bytes_raw().hex()

    @property
    def key_ids(self) -> tuple[str, ...]:
        """The current key, then the retired ones."""
        return self.key_id, *self.retired

    def sign(self, message: bytes) -> str:
        return self._private.sign(message).hex()

    def public_jwks(self) -> dict[str, Any]:
        return {"keys": [jwk.public(key_id) for key_id in self.key_ids]}

    def encode(self) -> bytes:
        key_set = self.public_jwks()
        key_set["keys"][0]["d"] = jwk.encode(self._private.private_bytes_raw())
        return json.dumps(key_set, indent=2).encode() + b"\n"


def rotate(path: Path, lost: tuple[str, ...] = ()) -> Keyring:
    """Retire the current key, and any that are `lost`, and put a new one in their place."""
    path = path.resolve()
    try:
        owner = path.stat()
        # Read under the draft's lock, or two rotations could lose a key that has signed.
        with whole_file(path) as file:
            new = Keyring.generate(tuple(dict.fromkeys(lost + Keyring.read(path).key_ids)))
            file.write(new.encode())
            # Whoever rotates, the server must still be able to read the file.
            os.fchown(file.fileno(), owner.st_uid, owner.st_gid)
            os.fchmod(file.fileno(), owner.st_mode & 0o777)
    except FileExistsError as error:
        raise KeyFileError(
            f"Another rotation is under way. If none is, delete {error.filename} and try again."
        ) from None
    except OSError as error:
        raise _cannot("rotate", path, error) from None
    return new


def _cannot(verb: str, path: Path, error: OSError) -> KeyFileError:
    return KeyFileError(f"Cannot {verb} the signing key file {path}: {error.strerror}.")
