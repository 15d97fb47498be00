"""Settings: each field is the `RAMI_*` environment variable of the same name."""

import difflib
import ipaddress
import logging
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

#: `rami serve` leaves the address of its own Redis here, for other commands to find.
STORE_URL_FILE = "store.url"

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[a-z0-9.\[\]:-]+")


class StartupError(Exception):
    """Rami cannot start. The message is one line, and says what to do."""


def _switch(text: str) -> bool:
    if text.lower() not in ("on", "off"):
        raise ValueError("must be on or off")
    return text.lower() == "on"


def _count(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        raise ValueError("must be a whole number, at least 1")
    return int(text)


def _seconds(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise ValueError("must be a whole number of seconds")
    return int(text)


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(item.lower().rstrip("/") for item in _items(text))
    if not all(origin == "*" or _ORIGIN.fullmatch(origin) for origin in origins):
        raise ValueError("must list origins such as https://games.example, or be *")
    return origins


def _networks(text: str) -> tuple[Network, ...]:
    try:
        return tuple(ipaddress.ip_network(item, strict=False) for item in _items(text))
    except ValueError:
        raise ValueError("must list addresses or networks such as 10.0.0.0/8") from None


def path_prefix(text: str) -> str:
    if not re.fullmatch(r"(/[A-Za-z0-9._~-]+)*/?", text):
        raise ValueError("must be a path such as /games/rami")
    return text.rstrip("/")


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def _redis_url(text: str) -> str:
    # With one of these left unescaped, the start of the password would be read as the host,
    # and shown in errors.
    if re.match(r"redis[a-z+]*://[^/?#]*[/?#].*@", text):
        raise ValueError("must have the / ? # and @ of its password written as %2F %3F %23 and %40")
    return text


def _archive_url(text: str) -> str:
    if not text.startswith(("sqlite:///", "postgresql://", "postgres://")):
        raise ValueError("must start with sqlite:/// or postgresql://")
    return text


def _token(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text):
        raise ValueError("must be printable ASCII without spaces")
    return text


def _log_level(text: str) -> str:
    if text.lower() not in ("debug", "info", "warning", "error"):
        raise ValueError("must be debug, info, warning or error")
    return text.upper()


def _setting(default: object, parse: Callable[[str], object], *, secret: bool = False) -> Any:
    return field(default=default, metadata={"parse": parse}, repr=not secret)


@dataclass(frozen=True)
class Settings:
    redis_url: str | None = _setting(None, _redis_url, secret=True)
    queue_url: str | None = _setting(None, _redis_url, secret=True)
    temporary: bool = _setting(False, _switch)
    data_dir: Path = field(default=Path("rami-data"), metadata={"parse": _path})
    signing_keys_file: Path = field(
        default=Path("rami-data/signing-keys.json"), metadata={"parse": _path}
    )
    archive_url: str | None = _setting(None, _archive_url, secret=True)
    archive_after_seconds: int = _setting(3600, _seconds)
    guest_retention_days: int | None = _setting(None, _count)
    guests: bool = _setting(True, _switch)
    cors_origins: tuple[str, ...] = _setting((), _origins)
    frame_origins: tuple[str, ...] = _setting((), _origins)
    trusted_proxies: tuple[Network, ...] = _setting((), _networks)
    path_prefix: str = _setting("", path_prefix)
    rate_limits: bool = _setting(True, _switch)
    player_requests_per_minute: int = _setting(1200, _count)
    guests_per_hour: int = _setting(600, _count)
    invite_misses_per_hour: int = _setting(600, _count)
    live_tables_per_player: int = _setting(100, _count)
    tables_per_hour: int = _setting(240, _count)
    address_tables_per_hour: int = _setting(18_000, _count)
    listed_tables_per_player: int = _setting(3, _count)
    joins_per_table: int = _setting(5, _count)
    live_tournaments_per_player: int = _setting(10, _count)
    tournaments_per_hour: int = _setting(30, _count)
    max_streams: int = _setting(10_000, _count)
    keep_alive_seconds: int = _setting(75, _count)
    webhook_timeout_seconds: int = _setting(10, _count)
    metrics_token: str | None = _setting(None, _token, secret=True)
    log_level: str = _setting("INFO", _log_level)

    @classmethod
    def from_env(cls, environ: Mapping[str, str] | None = None) -> Self:
        environ = os.environ if environ is None else environ
        known = {f"RAMI_{setting.name.upper()}": setting for setting in fields(cls)}
        values: dict[str, Any] = {}
        for name, text in environ.items():
            if name in known and text.strip():
                setting = known[name]
                try:
                    values[setting.name] = setting.metadata["parse"](text.strip())
                except ValueError as error:
                    given = f", not {text!r}" if setting.repr else ""
                    raise StartupError(f"{name} {error}{given}.") from None
            elif name.startswith("RAMI_") and name not in known:
                _warn_of_typo(name, list(known))
        if "data_dir" in values:
            values.setdefault("signing_keys_file", values["data_dir"] / "signing-keys.json")
        return cls(**values)

    def store_url(self) -> str:
        if self.redis_url:
            return self.redis_url
        try:
            return (self.data_dir / STORE_URL_FILE).read_text().strip()
        except OSError:
            raise StartupError(
                f"Set RAMI_REDIS_URL, or start `rami serve` on the data folder {self.data_dir}."
            ) from None


def _warn_of_typo(name: str, known: list[str]) -> None:
    # Not an error: Kubernetes, for one, sets RAMI_PORT and the like by itself.
    for meant in difflib.get_close_matches(name, known, n=1, cutoff=0.85):
        logging.getLogger("rami").warning("%s is not a setting. Did you mean %s?", name, meant)
