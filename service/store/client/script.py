"""Lua scripts, from the `lua` folder."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from redis import Redis
from redis.exceptions import NoScriptError, OutOfMemoryError

_ALLOW_OUT_OF_MEMORY = b"#!lua flags=allow-oom\n"


class Script:
    def __init__(self, name: str, *, even_if_full: bool = False) -> None:
        """`even_if_full` is for small writes that matter most in trouble, such as a ban."""
        self._source = (files("service.store") / "lua" / f"{name}.lua").read_bytes()
        self._sha = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()
        self._even_if_full = even_if_full

    def __call__(self, redis: Redis, keys: Sequence[str], args: Sequence[str | bytes | int]) -> Any:
        run: Any = redis.execute_command
        try:
            try:
                return run("EVALSHA", self._sha, len(keys), *keys, *args)
            except NoScriptError:
                # Redis forgets scripts when it restarts. EVAL teaches the very node that needs it.
                return run("EVAL", self._source, len(keys), *keys, *args)
        except OutOfMemoryError:
            if not self._even_if_full:
                raise
            # Redis refuses only a first write, so nothing is done twice. The flag is not always
            # sent because fakeredis cannot read it.
            return run("EVAL", _ALLOW_OUT_OF_MEMORY + self._source, len(keys), *keys, *args)
