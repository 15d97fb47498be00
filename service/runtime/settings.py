"""Settings: each field is the `RAMI_*` environment variable of the same name.

Not environs: that reads only the process's environment, and `create_app` is given a mapping.
"""

# ruff: noqa: RUF009  (Calling a `Kind` gives a `field()`.)

import difflib
import ipaddress
import logging
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from service.runtime.environment import variables
from service.runtime.errors import StartupError as StartupError

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

#: `rami serve` leaves the address of its own Redis here, for other commands to find.
STORE_URL_FILE = "store.url"
#: And the path of its folder here. A copy of the folder has both, and must not reach that Redis.
SERVED_FOLDER_FILE = "run/folder"


class Kind(NamedTuple):
    """What a setting's text must look like, in words and as a pattern, and what it becomes."""

    must: str
    pattern: str
    convert: Callable[[str], Any] = str
    is_secret: bool = False

    def parse(self, text: str) -> Any:
        if not re.fullmatch(self.pattern, text):
            raise ValueError(self.must)
        return self.convert(text)

    def __call__(self, default: object = None) -> Any:
        return field(default=default, metadata={"kind": self}, repr=not self.is_secret)


def _each(convert: Callable[[str], object]) -> Callable[[str], object]:
    return lambda text: tuple(map(convert, text.replace(",", " ").split()))


def _expanded(text: str) -> Path:
    """As a shell would. Any other `~`, `$`, quote or comment would end up in a folder's name."""
    path = os.path.expanduser(os.path.expandvars(text))
    if re.search(r"""^[~$"'“‘«:]|["”»]$|\s#\s|\$[A-Z{]|^$""", path):  # noqa: RUF001
        raise ValueError(path)
    return Path(path)


def _with_expanded_file(url: str) -> str:
    scheme, _, file = url.partition(":///")
    return f"sqlite:///{_expanded(file)}" if scheme == "sqlite" else url


_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_LEVELS = {name: name.upper() for name in ("debug", "info", "warning", "error")} | {
    "warn": "WARNING"
}

_switch = Kind("be on or off", "(?i)" + "|".join(_ON + _OFF), lambda text: text.lower() in _ON)
_count = Kind("be a whole number, at least 1", "[1-9][0-9]{0,8}", int)
_seconds = Kind("be a whole number of seconds", "[0-9]{1,9}", int)
_level = Kind(
    "be debug, info, warning or error",
    "(?ai)" + "|".join(_LEVELS),
    lambda text: _LEVELS[text.lower()],
)
_token = Kind("be printable ASCII without spaces", "[!-~]+", is_secret=True)
_path = Kind("be a path, with no stray quote, comment, ~ or $", ".+", _expanded)
_prefix = Kind("be a path such as /games/rami", "(/[A-Za-z0-9._~-]+)*/?", lambda t: t.rstrip("/"))
_origins = Kind(
    "list origins such as https://games.example, or be *",
    r"(?i)[\s,]*((\*|[a-z][a-z0-9+.-]*://[a-z0-9.\[\]:-]+)/*([\s,]+|$))*",
    _each(lambda origin: origin.lower().rstrip("/")),
)
_networks = Kind(
    "list addresses or networks such as 10.0.0.0/8",
    "(?s).+",
    _each(partial(ipaddress.ip_network, strict=False)),
)
# With one of these left unescaped, the start of the password would be read as the host, and shown.
_redis = Kind(
    "have the / ? # and @ of its password written as %2F %3F %23 and %40",
    "(?!redis[a-z+]*://[^/?#]*[/?#].*@).+",
    is_secret=True,
)
_database = Kind(
    "start with sqlite:/// and a file's path, or with postgresql://",
    "(sqlite:///|postgres(ql)?://).*",
    _with_expanded_file,
    is_secret=True,
)
path_prefix = _prefix.parse


@dataclass(frozen=True)
class Settings:
    redis_url: str | None = _redis()
    queue_url: str | None = _redis()
    temporary: bool = _switch(False)
    store_memory_mb: int | None = _count()
    data_dir: Path = _path(Path("rami-data"))
    signing_keys_file: Path = _path(Path("rami-data/signing-keys.json"))
    archive_url: str | None = _database()
    archive_after_seconds: int = _seconds(3600)
    guest_retention_days: int | None = _count()
    guests: bool = _switch(True)
    cors_origins: tuple[str, ...] = _origins(())
    frame_origins: tuple[str, ...] = _origins(())
    trusted_proxies: tuple[Network, ...] = _networks(())
    path_prefix: str = _prefix("")
    tablets_port: int | None = _count()
    rate_limits: bool = _switch(True)
    player_requests_per_minute: int = _count(1200)
    guests_per_hour: int = _count(600)
    invite_misses_per_hour: int = _count(600)
    live_tables_per_player: int = _count(100)
    tables_per_hour: int = _count(240)
    address_tables_per_hour: int = _count(18_000)
    listed_tables_per_player: int = _count(3)
    joins_per_table: int = _count(5)
    live_tournaments_per_player: int = _count(10)
    tournaments_per_hour: int = _count(30)
    max_streams: int = _count(10_000)
    keep_alive_seconds: int = _count(75)
    webhook_timeout_seconds: int = _count(10)
    metrics_token: str | None = _token()
    log_level: str = _level("INFO")

    @classmethod
    def from_env(cls, environ: Mapping[str, str] | None = None) -> Self:
        kinds = {setting.name: setting.metadata["kind"] for setting in fields(cls)}
        values: dict[str, Any] = {}
        for name, text in variables(environ).items():
            if (kind := kinds.get(setting := name.removeprefix("RAMI_").lower())) is None:
                _warn_of_unknown(name, tuple(kinds))
                continue
            try:
                values[setting] = kind.parse(text)
            except ValueError:
                given = "" if kind.is_secret else f", not {text!r}"
                raise StartupError(f"{name} must {kind.must}{given}.") from None
        if "data_dir" in values:
            values.setdefault("signing_keys_file", values["data_dir"] / "signing-keys.json")
        return cls(**values)

    def store_url(self) -> str:
        if self.redis_url:
            return self.redis_url
        with suppress(OSError):
            if os.path.samefile((self.data_dir / SERVED_FOLDER_FILE).read_bytes(), self.data_dir):
                return (self.data_dir / STORE_URL_FILE).read_text().strip()
        raise StartupError(
            f"Set RAMI_REDIS_URL, or start `rami serve` on the data folder {self.data_dir}."
        )


@cache  # A process may read its settings several times.
def _warn_of_unknown(name: str, settings: tuple[str, ...]) -> None:
    # Not an error: Kubernetes, for one, sets RAMI_PORT and the like by itself.
    meant = difflib.get_close_matches(name.removeprefix("RAMI_").lower(), settings, n=1)
    hint = f" Did you mean RAMI_{meant[0].upper()}?" if meant else ""
    logging.getLogger("rami").warning("%s is not a setting, and is ignored.%s", name, hint)
