"""Which game stays when two players who both have one for a date or a challenge become one."""

from collections.abc import Iterable

from cipherday.rules.daily import stats
from cipherday.rules.daily.game import Game
from cipherday.rules.daily.scoring import outcome


def merge_games(older: Iterable[Game], younger: Iterable[Game]) -> list[Game]:
    """One game for each id. Of two equal claims, the older player's stays."""
    kept: dict[str, Game] = {}
    for game in (*older, *younger):
        kept[game.id] = min(kept.get(game.id, game), game, key=_precedence)
    return list(kept.values())


def recount(games: Iterable[Game]) -> stats.Stats:
    results = sorted((game.date, outcome(game)) for game in games if game.date and game.is_counted)
    totals = stats.Stats()
    for day, (won, tries, _, score) in results:
        totals = stats.record(totals, day, tries if won else None, score)
    return totals


def _precedence(game: Game) -> tuple[int, int]:
    """A counted result, then any result, the earlier first; then the game with more moves."""
    if game.seconds is None or game.started_ms is None:
        return 2, -len(game.guesses) - len(game.jokers)
    return 0 if game.is_counted else 1, game.started_ms + 1000 * game.seconds
