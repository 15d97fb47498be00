"""Lua scripts, from the `lua` folder."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from redis import Redis
from redis.exceptions import NoScriptError


class Script:
    def __init__(self, name: str) -> None:
        self._source = (files("service.store") / "lua" / f"{name}.lua").read_bytes()
        self._sha = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()

    def __call__(self, redis: Redis, keys: Sequence[str], args: Sequence[str | bytes | int]) -> Any:
        run: Any = redis.execute_command
        try:
            return run("EVALSHA", self._sha, len(keys), *keys, *args)
        except NoScriptError:
            # Redis forgets scripts when it restarts. EVAL teaches the very node that needs it.
            return run("EVAL", self._source, len(keys), *keys, *args)
