"""The decorator for a route that is slow enough to need a rate and a queue of its own."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from cipherday.api.http.blueprint import View
from cipherday.api.http.context import caller, services
from cipherday.usecases import scheduling
from cipherday.usecases.players.caller import Caller
from cipherday.usecases.services import Services


def long_running(count: Callable[[Services, Caller], None]) -> Callable[[View], View]:
    """Count the request, then wait for its turn. Put it above `response`, whose work it covers."""

    def decorator(view: View) -> View:
        @wraps(view)
        def queued(**path_values: str) -> Any:
            count(services(), caller())
            with scheduling.exclusive():
                return view(**path_values)

        return queued

    return decorator
