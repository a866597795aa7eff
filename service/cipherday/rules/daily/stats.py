"""A player's running totals. Their size is fixed, so recording a game never reads history."""

from datetime import date
from typing import Any

from msgspec import Struct

from cipherday.rules.daily.game import TRIES

# Travel and the grace let results arrive out of date order, by at most two days.
_RUNS_KEPT = 3

# The first and last day of a run of wins, as ordinals.
_Run = tuple[int, int]


class Stats(Struct, frozen=True, omit_defaults=True):
    played: int = 0
    distribution: tuple[int, ...] = (0,) * TRIES
    score_sum: int = 0
    best_score: int = 0
    best_streak: int = 0
    latest_runs: tuple[_Run, ...] = ()
    last_lost: int = 0


def record(stats: Stats, day: date, won_on_try: int | None, total: int) -> Stats:
    distribution = list(stats.distribution)
    runs, last_lost = list(stats.latest_runs), stats.last_lost
    if won_on_try is None:
        last_lost = max(last_lost, day.toordinal())
    else:
        distribution[won_on_try - 1] += 1
        runs = _with_win(runs, day.toordinal())
    return Stats(
        played=stats.played + 1,
        distribution=tuple(distribution),
        score_sum=stats.score_sum + total,
        best_score=max(stats.best_score, total),
        best_streak=max([stats.best_streak, *(last - first + 1 for first, last in runs)]),
        latest_runs=tuple(runs[-_RUNS_KEPT:]),
        last_lost=last_lost,
    )


def view(stats: Stats, today: date) -> dict[str, Any]:
    return {
        "played": stats.played,
        "won": sum(stats.distribution),
        "current_streak": current_streak(stats, today),
        "best_streak": stats.best_streak,
        "distribution": stats.distribution,
        "average_score": average(stats.score_sum, stats.played),
        "best_score": stats.best_score if stats.played else None,
    }


def average(score_sum: int, played: int) -> float | None:
    return round(score_sum / played, 1) if played else None


def _with_win(runs: list[_Run], day: int) -> list[_Run]:
    joined: list[_Run] = []
    for first, last in sorted([*runs, (day, day)]):
        if joined and joined[-1][1] + 1 == first:
            first = joined.pop()[0]
        joined.append((first, last))
    return joined


def current_streak(stats: Stats, today: date) -> int:
    if not stats.latest_runs:
        return 0
    first, last = stats.latest_runs[-1]
    # After a flight west, the last day won can be later than today.
    is_current = last >= today.toordinal() - 1 and stats.last_lost < last
    return last - first + 1 if is_current else 0
