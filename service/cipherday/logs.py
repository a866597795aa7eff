"""Logs as one JSON object a line on standard error, with no tokens, codes or names."""

import logging
import sys
import traceback
from typing import Any

from msgspec import json


class JsonFormatter(logging.Formatter):
    """A record's `extra={"fields": ...}` become members of its line."""

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": round(record.created, 3),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
        }
        entry |= getattr(record, "fields", {})
        if record.exc_info and record.exc_info[0]:
            # The exception's own message is left out, since it can quote a code or a token.
            entry["error"] = record.exc_info[0].__qualname__
            entry["traceback"] = [
                f"{frame.filename}:{frame.lineno} in {frame.name}"
                for frame in traceback.extract_tb(record.exc_info[2])
            ]
        return json.encode(entry).decode()


def json_handler() -> logging.Handler:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter())
    return handler


def configure_logging() -> None:
    """A host program's own handlers are left as they are."""
    logging.basicConfig(level=logging.INFO, handlers=[json_handler()])
    logging.getLogger("cipherday").setLevel(logging.INFO)
