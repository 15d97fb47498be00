"""The process log: one JSON object a line, on standard error."""

import logging
import os
import time
import traceback
from typing import Any

import msgspec

from service.times import SECOND, to_timestamp

log = logging.getLogger("rami")


def fields(**values: Any) -> dict[str, Any]:
    """Use as `log.info("...", extra=fields(game_id=...))`."""
    return {"fields": values}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": to_timestamp(int(record.created * SECOND)),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own message can quote a card or a token, so it is left out.
            line["error"] = type(error).__name__
            line["traceback"] = [
                f"{frame.filename}:{frame.lineno} in {frame.name}"
                for frame in traceback.extract_tb(error.__traceback__)
            ]
        return msgspec.json.encode(line, enc_hook=str).decode()


def configure(level: str) -> None:
    """For Rami's own processes. An application that mounts Rami keeps its own logging."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    log.setLevel(level)


def log_request(line: dict[str, Any]) -> None:
    """As `log.info("request")`. Under our own handler it skips `logging`, which is slow."""
    handlers = logging.root.handlers
    if not (handlers and isinstance(handlers[0].formatter, JsonFormatter)):
        log.info("request", extra=fields(**line))
    elif log.isEnabledFor(logging.INFO):
        opening = {"time": to_timestamp(int(time.time() * SECOND)), "level": "info"}
        try:
            os.write(2, msgspec.json.encode({**opening, "message": "request", **line}) + b"\n")
        except OSError:
            return
