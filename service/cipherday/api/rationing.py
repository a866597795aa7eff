"""Decorators for the routes that cost more than one request's count."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from msgspec import json

from cipherday import limits
from cipherday.api.addresses import client_address
from cipherday.api.auth import caller
from cipherday.api.context import services
from cipherday.play import allowances, long_work
from cipherday.play.caller import Caller
from cipherday.play.services import Services

_View = Callable[..., Any]


def stores(size: int) -> Callable[[_View], _View]:
    """Charges the address `size` bytes, and more for any `words`. It goes under `arguments`."""

    def decorator(view: _View) -> _View:
        @wraps(view)
        def charged(body: dict[str, Any], **path_values: str) -> Any:
            pasted = len(json.encode(body["words"])) if body.get("words") else 0
            words = min(limits.STORED_PER_PASTED_BYTE * pasted, limits.OWN_WORDS_STORED_BYTES)
            with allowances.storing(services(), caller(), client_address(), size + words):
                return view(body, **path_values)

        return charged

    return decorator


def long_running(count: Callable[[Services, Caller], None]) -> Callable[[_View], _View]:
    """Counts the request, then waits its turn. It goes above `response`, whose work it covers."""

    def decorator(view: _View) -> _View:
        @wraps(view)
        def queued(**path_values: str) -> Any:
            count(services(), caller())
            with long_work.turn():
                return view(**path_values)

        return queued

    return decorator
