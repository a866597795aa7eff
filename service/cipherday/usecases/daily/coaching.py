"""The coach's analysis of a finished game: cached, rationed, and computed once."""

import hashlib
import time
from contextlib import suppress
from typing import Any

from msgspec import json

from cipherday import limits
from cipherday.errors import Illegal, Unavailable
from cipherday.rules.daily import coach
from cipherday.rules.daily.game import Game, Status
from cipherday.store import counters
from cipherday.store.backend.leases import Lease
from cipherday.store.backend.priority import Priority, writing_as
from cipherday.usecases import scheduling
from cipherday.usecases.daily import games
from cipherday.usecases.players.caller import Caller
from cipherday.usecases.services import Services

# Enough to queue and compute. If a worker dies meanwhile, another takes over after this long.
_LEASE_SECONDS = limits.LONG_WORK_QUEUE_SECONDS + 5
_POLL_SECONDS = (0.02, 0.2)


def analysis(services: Services, caller: Caller, game_id: str) -> dict[str, Any]:
    game = games.load(services, caller, game_id)
    if game.status is not Status.FINISHED:
        raise Illegal(
            "game_not_finished",
            "The analysis would give the code away. Solve the game or reveal its solution first.",
        )
    return {"rows": scheduling.with_pauses(_cached_or_computed(services, caller, game))}


def _cached_or_computed(services: Services, caller: Caller, game: Game) -> list[coach.RowAnalysis]:
    played = json.encode((coach.VERSION, game.secret, game.guesses, game.jokers, game.hard))
    cache, cache_id = services.store.analyses, hashlib.sha256(played).hexdigest()[:32]
    lease = Lease(services.store.connection, cache.key(cache_id), _LEASE_SECONDS)
    while (rows := cache.get(cache_id)) is None:
        with lease.attempt() as is_ours:
            if is_ours:
                # The last holder may have finished since the look above.
                return cache.get(cache_id) or _compute(services, caller, game, cache_id)
        # At random, so that those who wait do not all wake together.
        time.sleep(services.rng.uniform(*_POLL_SECONDS))
    return rows


def _compute(
    services: Services, caller: Caller, game: Game, cache_id: str
) -> list[coach.RowAnalysis]:
    counters.spend(services.store.connection, limits.ANALYSES, caller.player.id)
    with scheduling.exclusive():
        rows = coach.analyse(
            game.secret, game.guesses, game.jokers, hard=game.hard, pause=scheduling.pause
        )
    # A Redis short of space caches nothing, and the player still gets their answer.
    with suppress(Unavailable), writing_as(Priority.CACHE):
        services.store.analyses.add(cache_id, rows)
    return rows
