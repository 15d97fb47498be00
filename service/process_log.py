"""The process log: one JSON object a line, on standard error."""

import logging
import traceback
from typing import Any

import msgspec

from service.game.times import SECOND, to_timestamp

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
    # No line shows its thread, process or source file, and finding them doubles its cost.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging._srcfile = None
