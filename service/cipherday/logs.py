"""Logs as one JSON object a line on standard error, with no tokens, codes or names."""

import logging
import os
import sys
import time
import traceback
from typing import Any

from msgspec import json


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": round(record.created, 3),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
        }
        if request_id := getattr(record, "request_id", None):
            entry["request_id"] = request_id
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


def log_request(request_id: str, method: str, route: str, status: int, seconds: float) -> None:
    """Written directly: the logging module would cost more than the game's rules do."""
    entry = {
        "time": time.time_ns() // 1_000_000 / 1000,
        "level": "info",
        "message": "request",
        "request_id": request_id,
        "method": method,
        "route": route,
        "status": status,
        "ms": round(seconds * 10_000) / 10,
    }
    try:
        os.write(2, json.encode(entry) + b"\n")
    except OSError:
        # A log that cannot be written must not fail the request.
        return
