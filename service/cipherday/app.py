"""The application factory: the one place where the service is wired together."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from random import Random, SystemRandom
from typing import Any

from flask import Flask
from flask.sessions import NullSession, SessionInterface

from cipherday.api.http import hooks, problems
from cipherday.api.http.context import Request
from cipherday.api.http.json_provider import MsgspecProvider
from cipherday.api.openapi.document import Api
from cipherday.api.pages import site
from cipherday.api.pages.assets import REVALIDATE, Asset
from cipherday.api.routes import daily, groups, players, room_moves, rooms, service
from cipherday.errors import Unavailable
from cipherday.logs import json_handler
from cipherday.settings import Settings, load_settings
from cipherday.usecases.daily import daily_codes
from cipherday.usecases.rooms.streams import Streams
from cipherday.usecases.services import Services


class _NoSessions(SessionInterface):
    """Flask's own sessions are not used, and it would make an empty one for each request."""

    _empty = NullSession()

    def open_session(self, app: Flask, request: Any) -> NullSession:
        return self._empty


class _App(Flask):
    request_class = Request
    session_interface = _NoSessions()

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        # No view is async, and Flask would ask again for every decorator on every request.
        return func


def create_app(
    settings: Settings | None = None,
    clock: Callable[[], float] = time.time,
    rng: Random | None = None,
) -> Flask:
    """With no arguments, the settings come from the environment."""
    logging.basicConfig(level=logging.INFO, handlers=[json_handler()])
    services = Services(settings or load_settings(), clock, rng or SystemRandom())
    if services.settings.redis_url:
        threading.Thread(target=_check_store, args=[services], daemon=True).start()

    app = _App("cipherday", static_folder=None)
    app.extensions |= {"services": services, "streams": Streams(services)}
    app.json = MsgspecProvider(app)
    # A doubled slash is a 404 problem like any other wrong path, not a redirect.
    app.url_map.merge_slashes = False

    api = Api(app)
    for routes in (players, daily, groups, rooms, room_moves):
        api.register_blueprint(routes.blp)
    api.register_blueprint(room_moves.unlisted)
    api.register_blueprint(service.blp)
    app.register_blueprint(site.blp)
    reference = cache(lambda: Asset("openapi.json", api.document(), REVALIDATE))
    app.add_url_rule("/openapi.json", "openapi", lambda: reference().response())
    hooks.init_app(app)
    problems.init_app(app)
    return app


def _check_store(services: Services) -> None:
    """Redis may only be late, so the service starts whatever this logs."""
    with suppress(Unavailable):
        services.store.health.log_findings()
        daily_codes.check_at_start(services)
