"""What a view can ask of the current application."""

from typing import Any, TypeVar

from flask import current_app

from cipherday.play.services import Services
from cipherday.play.streams import Streams

T = TypeVar("T")


def unproxied(proxy: T) -> T:
    """For `request` and `g` on the busiest paths, where each use of a proxy shows in profiles."""
    local: Any = proxy
    found: T = local._get_current_object()
    return found


def services() -> Services:
    found: Services = current_app.extensions["services"]
    return found


def streams() -> Streams:
    found: Streams = current_app.extensions["streams"]
    return found
