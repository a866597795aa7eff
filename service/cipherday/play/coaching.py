"""The coach's analysis of a finished game: cached, rationed, and polite to other requests."""

import hashlib
import threading
import time
from typing import Any

from msgspec import json, to_builtins

from cipherday import limits
from cipherday.errors import Illegal, Unavailable
from cipherday.play import games
from cipherday.play.caller import Caller
from cipherday.play.services import Services
from cipherday.rules.daily import coach
from cipherday.rules.daily.game import Game, Status
from cipherday.store import counters

_QUEUE_SECONDS = 10

_one_at_a_time = threading.Lock()


def analysis(services: Services, caller: Caller, game_id: str) -> dict[str, Any]:
    game = games.load(services, caller, game_id)
    if game.status is not Status.FINISHED:
        raise Illegal(
            "game_not_finished",
            "The analysis would give the code away. Solve the game or reveal its solution first.",
        )
    played = json.encode((game.secret, game.guesses, game.jokers, game.hard))
    cache_id = hashlib.sha256(played).hexdigest()[:32]
    rows = services.store.analyses.get(cache_id)
    if rows is None:
        counters.spend(services.store.connection, limits.ANALYSES, caller.player.id)
        rows = services.store.analyses.add(cache_id, _analyse(services, game))
    return {"rows": to_builtins(rows)}


def _analyse(services: Services, game: Game) -> list[coach.RowAnalysis]:
    # One at a time, so that neither memory nor the wait of other requests adds up.
    if not _one_at_a_time.acquire(timeout=_QUEUE_SECONDS):
        raise Unavailable("too_busy", "The coach is busy. Ask again shortly.", retry_after=5)
    try:
        return coach.analyse(game.secret, game.guesses, game.jokers, hard=game.hard, pause=_pause)
    finally:
        _one_at_a_time.release()


def _pause() -> None:
    # Under gevent, sleep(0) does not look for waiting sockets; any real delay does.
    time.sleep(0.0002)
