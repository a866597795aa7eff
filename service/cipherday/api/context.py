"""What a view can ask of the current application."""

from flask import current_app

from cipherday.play.services import Services
from cipherday.play.streams import Streams


def services() -> Services:
    found: Services = current_app.extensions["services"]
    return found


def streams() -> Streams:
    found: Streams = current_app.extensions["streams"]
    return found
