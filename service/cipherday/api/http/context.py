"""Typed access to what the application and the request hold."""

from typing import cast

from flask import current_app, g

from cipherday.usecases.players.caller import Caller
from cipherday.usecases.rooms.streams import Streams
from cipherday.usecases.services import Services


def caller() -> Caller:
    """The player who is asking. Only a view under `@player_required` has one."""
    return cast(Caller, g.caller)


def services() -> Services:
    return cast(Services, current_app.extensions["services"])


def streams() -> Streams:
    return cast(Streams, current_app.extensions["streams"])
