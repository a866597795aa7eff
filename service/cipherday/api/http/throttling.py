"""Decorators for the routes that cost more than one request's count."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from msgspec import json

from cipherday import limits
from cipherday.api.http.addresses import client_address
from cipherday.api.http.blueprint import View
from cipherday.api.http.context import caller, services
from cipherday.usecases import allowances, scheduling
from cipherday.usecases.players.caller import Caller
from cipherday.usecases.services import Services


def stores(size: int) -> Callable[[View], View]:
    """Charges the address `size` bytes, and more for any `words`. It goes under `arguments`."""

    def decorator(view: View) -> View:
        @wraps(view)
        def charged(body: dict[str, Any], **path_values: str) -> Any:
            pasted = len(json.encode(body["words"])) if body.get("words") else 0
            words = min(limits.STORED_PER_PASTED_BYTE * pasted, limits.OWN_WORDS_STORED_BYTES)
            with allowances.storing(services(), caller(), client_address(), size + words):
                return view(body, **path_values)

        return charged

    return decorator


def long_running(count: Callable[[Services, Caller], None]) -> Callable[[View], View]:
    """Counts the request, then waits its turn. It goes above `response`, whose work it covers."""

    def decorator(view: View) -> View:
        @wraps(view)
        def queued(**path_values: str) -> Any:
            count(services(), caller())
            with scheduling.exclusive():
                return view(**path_values)

        return queued

    return decorator
