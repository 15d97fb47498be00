"""The `RAMI_*` variables as people type them, in the environment and in a `.env` file."""

import os
import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from service.runtime.errors import StartupError

_ENV_FILE = Path(".env")
_SETTING = re.compile(r"(?im)^[^#=\n]*?\b(RAMI[_-][\w-]+)")
_SECOND_SETTING = re.compile(r"(?i)\s(RAMI_\w+)=")


def variables(environ: Mapping[str, str] | None) -> dict[str, str]:
    """By default those of the process, and under them those of `.env` in the working directory."""
    if environ is None:
        return _tidied(_env_file()) | _tidied(os.environ)
    return _tidied(environ)


def _tidied(environ: Mapping[str, str]) -> dict[str, str]:
    found = {}
    for name in sorted(environ, reverse=True):  # So that the name in capitals has the last word.
        # `docker run --env-file` keeps the quotes that a shell would drop.
        text = re.sub(r"""^(["'])(.*)\1$""", r"\2", environ[name].strip()).strip()
        if text and name.upper().startswith("RAMI_"):
            found[name.upper()] = text
    return found


def _env_file() -> dict[str, str]:
    if os.environ.get("FLASK_SKIP_DOTENV") == "1" or not os.path.isfile(_ENV_FILE):
        return {}
    try:
        text = _ENV_FILE.read_text("utf-8-sig", "surrogateescape")
    except OSError as error:
        raise StartupError(f"Cannot read {_ENV_FILE.absolute()}: {error.strerror}.") from None
    if "\0" in text:
        raise StartupError(f"{_ENV_FILE.absolute()} must be saved as UTF-8, and not as UTF-16.")
    _refuse_misread_lines(text)
    values = dotenv_values(stream=StringIO(text))
    # In capitals, so that the later of two lines wins whatever their case.
    return {name.upper(): it for name, it in values.items() if it is not None}


def _refuse_misread_lines(text: str) -> None:
    """The parser skips a line that it cannot read, and takes an unset `${NAME}` as empty."""
    where, known = f"In {_ENV_FILE.absolute()},", set(os.environ)
    for key, value, original, _ in parse_stream(StringIO(text)):
        for typed in _SETTING.findall(original.string) + _SECOND_SETTING.findall(value or ""):
            if (name := typed.replace("-", "_")) != key or value is None:
                raise StartupError(f"{where} write {name}=VALUE, alone on its line.")
            if not known.issuperset(re.findall(r"\$\{(\w+)}", value)):
                raise StartupError(f"{where} {name} uses a ${{VARIABLE}} that is not set.")
        known.add(key or "")
