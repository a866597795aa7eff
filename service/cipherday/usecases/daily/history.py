"""A player's past: statistics, the calendar and lists of games."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import chain, islice
from typing import Any

from cipherday.rules.daily import moves, stats
from cipherday.rules.daily.days import FIRST_DAY
from cipherday.rules.daily.game import Game
from cipherday.rules.daily.scoring import score
from cipherday.rules.daily.view import view
from cipherday.rules.instants import rfc3339
from cipherday.store.players import game_ids
from cipherday.store.players.game_ids import GameRef, month_field
from cipherday.store.players.player import Player
from cipherday.usecases import scheduling
from cipherday.usecases.daily import games
from cipherday.usecases.players.caller import Caller
from cipherday.usecases.players.profiles import today
from cipherday.usecases.players.timezones import zone
from cipherday.usecases.services import Services

_MONTHS_PER_LOAD = 12
# No zone is further ahead of another than this.
_TRAVEL = timedelta(days=2)


def statistics(services: Services, caller: Caller) -> dict[str, Any]:
    player = caller.player
    return stats.view(player.stats, today(services, player))


def calendar(services: Services, caller: Caller, month: date) -> dict[str, Any]:
    player = services.store.players.including(caller.player, [month_field(month)])
    days = [_calendar_day(game) for game in _month_games(services, player, player, month)]
    return {"month": month_field(month), "days": days[::-1]}


def decided_games(
    services: Services, caller: Caller, before: date | None, limit: int
) -> dict[str, Any]:
    player = caller.player
    decided = (game for game in dated_games(services, player, before) if game.result)
    page = list(islice(decided, limit))
    next_before = str(page[-1].date) if next(decided, None) else None
    return {"games": scheduling.with_pauses(map(view, page)), "next_before": next_before}


def kept_games(services: Services, caller: Caller) -> dict[str, Any]:
    kept = undated_games(services, caller.player)
    return {"games": scheduling.with_pauses(map(view, reversed(kept)))}


def open_games(services: Services, caller: Caller) -> dict[str, Any]:
    """The undecided daily games that still count, latest first."""
    latest, home = today(services, caller.player) + _TRAVEL, zone(caller.player.profile.timezone)
    # From the furthest that travel can put a game ahead, back to the furthest behind and its grace.
    days = [latest - timedelta(days=back) for back in range(2 * _TRAVEL.days + 2)]
    refs = [game_ids.dated(caller.player.id, day) for day in days]
    player = services.store.players.including(caller.player, [ref.field for ref in refs])
    played = [games.current(player, ref, services.clock()) for ref in refs if player.game(ref)]
    return {
        "games": [
            view(game) | {"counts_until": rfc3339(deadline)}
            for game in played
            if (deadline := moves.deadline(game, home))
        ]
    }


def unstarted_games(services: Services, player: Player) -> list[GameRef]:
    """The games that were opened and have had no move."""
    every_game = chain(dated_games(services, player), undated_games(services, player))
    return [GameRef(g.id, g.date, g.challenge) for g in every_game if g.started_ms is None]


def dated_games(services: Services, player: Player, before: date | None = None) -> Iterator[Game]:
    """The player's daily and archive games, latest first, loaded a year at a time."""
    before = min(before or date.max, today(services, player) + _TRAVEL + timedelta(days=1))
    months = _months_back_from(before)
    while year := list(islice(months, _MONTHS_PER_LOAD)):
        pages = services.store.players.load(player.id, [month_field(month) for month in year])
        for month in year:
            scheduling.pause()
            for game in _month_games(services, player, pages, month):
                if game.date and game.date < before:
                    yield game


def undated_games(services: Services, player: Player) -> list[Game]:
    """The practice and challenge games that are kept, oldest first."""
    refs = [game_ids.locate(entry.id) for entry in player.profile.games]
    records = services.store.players.load(player.id, [ref.field for ref in refs])
    return [game for ref in refs if (game := records.game(ref))]


def _months_back_from(day: date) -> Iterator[date]:
    month = day.replace(day=1)
    while month >= FIRST_DAY:
        yield month
        month = (month - timedelta(days=1)).replace(day=1)


def _month_games(services: Services, player: Player, pages: Player, month: date) -> list[Game]:
    return [games.as_of(player, game, services.clock()) for game in pages.games_of_month(month)]


def _calendar_day(game: Game) -> dict[str, Any]:
    points = score(game)
    return {
        "date": str(game.date),
        "mode": game.mode,
        "status": game.status,
        "is_started": game.started_ms is not None,
        "result": game.result,
        "tries": game.tries,
        "score": points and points.total,
    }
