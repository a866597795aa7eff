"""Instants are Unix seconds inside the service and RFC 3339 outside it."""

from datetime import UTC, datetime

from msgspec import to_builtins


def rfc3339(instant: float) -> str:
    written: str = to_builtins(datetime.fromtimestamp(instant // 1, UTC))
    return written
