"""The coach's analysis of a finished game, which each worker computes once and keeps a while."""

from typing import Any

from cipherday import limits
from cipherday.errors import Illegal
from cipherday.rules.daily import coach
from cipherday.rules.daily.game import Game, Status
from cipherday.store import counters
from cipherday.usecases import scheduling
from cipherday.usecases.daily import games
from cipherday.usecases.players.caller import Caller
from cipherday.usecases.services import Services

# Oldest first.
_cache: dict[object, list[coach.RowAnalysis]] = {}


def analysis(services: Services, caller: Caller, game_id: str) -> dict[str, Any]:
    game = games.load(services, caller, game_id)
    if game.status is not Status.FINISHED:
        raise Illegal(
            "game_not_finished",
            "The analysis would give the code away. Solve the game or reveal its solution first.",
        )
    key = (caller.player.id, game.secret, game.guesses, game.jokers, game.hard)
    if (rows := _cache.get(key)) is None:
        with scheduling.exclusive():
            # Another request may have computed it while this one waited.
            rows = _cache[key] = _cache.get(key) or _compute(services, caller, game)
            if len(_cache) > limits.ANALYSES_PER_WORKER:
                del _cache[next(iter(_cache))]
    return {"rows": scheduling.with_pauses(rows)}


def _compute(services: Services, caller: Caller, game: Game) -> list[coach.RowAnalysis]:
    counters.spend(services.store.connection, limits.ANALYSES, caller.player.id)
    return coach.analyse(
        game.secret, game.guesses, game.jokers, hard=game.hard, pause=scheduling.pause
    )
