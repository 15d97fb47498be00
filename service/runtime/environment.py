"""The `RAMI_*` variables as people type them, in the environment and in a `.env` file."""

import os
import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from service.runtime.errors import StartupError

_ENV_FILE = Path(".env")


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
    found = {
        name: it for name, it in dotenv_values(stream=StringIO(text)).items() if it is not None
    }
    # The parser skips a line that it cannot read, which would leave that setting at its default.
    for name in re.findall(r"(?im)^[^#=\n]*?\b(RAMI_\w+)", text):
        if name not in found:
            raise StartupError(f"In {_ENV_FILE.absolute()}, write {name} as {name}=VALUE.")
    return found
