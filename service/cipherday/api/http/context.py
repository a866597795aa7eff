"""What a view can ask of the current application and request."""

from collections.abc import Callable
from typing import Any, cast

import flask

from cipherday.usecases.players.caller import Caller
from cipherday.usecases.rooms.streams import Streams
from cipherday.usecases.services import Services


class Request(flask.Request):
    """With what the hooks and decorators learn about it."""

    id: str
    began: float
    # Only `player_required` sets it.
    caller: Caller
    body: Any
    # For the reply's headers.
    new_cookie = warning = ""


# Each use of Flask's proxies costs three calls, which show in a profile of a guess.
current_request: Callable[[], Request] = cast(Any, flask.request)._get_current_object
_current_app: Callable[[], flask.Flask] = cast(Any, flask.current_app)._get_current_object


def caller() -> Caller:
    return current_request().caller


def services() -> Services:
    found: Services = _current_app().extensions["services"]
    return found


def streams() -> Streams:
    found: Streams = _current_app().extensions["streams"]
    return found
