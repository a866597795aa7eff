"""The score of a decided game, from 0 to 1,000."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from cipherday.rules.daily.colouring import GREEN, GREY, ORANGE, colour
from cipherday.rules.daily.game import TRIES, Game, Result

MAX_SCORE = 1000
TRY_COST = 120
JOKER_COST = 60
PAR_SECONDS = 150
MAX_TIME_POINTS = 80
# Five greens would make 400, the cap on a lost game.
_LOST_TILE_POINTS = {GREEN: 80, ORANGE: 40, GREY: 0}


class Score(Struct, frozen=True):
    total: int
    performance: int
    time: int
    jokers: int
    seconds: int


class Outcome(NamedTuple):
    """What others may know of a decided game."""

    won: bool
    tries: int
    jokers: int
    score: int


def score(game: Game) -> Score | None:
    if game.seconds is None:
        return None
    if game.result is Result.WON:
        performance, time = _points_of_win(game.tries, game.seconds)
    else:
        performance, time = _best_row_points(game), 0
    jokers = -JOKER_COST * len(game.paid_jokers)
    return Score(max(0, performance + time + jokers), performance, time, jokers, game.seconds)


def outcome(game: Game) -> Outcome:
    points = score(game)
    assert points
    return Outcome(game.result is Result.WON, game.tries, len(game.paid_jokers), points.total)


@lru_cache(maxsize=10_000)
def outcome_of_win(tries: int, jokers: int, seconds: int) -> Outcome:
    """A win's score needs none of its rows, which spares a large board most of its work."""
    total = sum(_points_of_win(tries, seconds)) - JOKER_COST * jokers
    return Outcome(True, tries, jokers, max(0, total))


def _points_of_win(tries: int, seconds: int) -> tuple[int, int]:
    """A win's points for performance, and for time."""
    performance = MAX_SCORE - TRY_COST * (tries - 1)
    time = round(MAX_TIME_POINTS * (PAR_SECONDS - seconds) / PAR_SECONDS)
    return performance, min(max(-MAX_TIME_POINTS, time), MAX_SCORE - performance)


def _best_row_points(game: Game) -> int:
    return max(_row_points(game, row) for row in range(TRIES))


def _row_points(game: Game, row: int) -> int:
    """A joker's position earns nothing in the rows played after it."""
    given = {position for rows_before, position in game.jokers if rows_before <= row}
    shades = enumerate(colour(game.secret, game.guesses[row]))
    return sum(_LOST_TILE_POINTS[shade] for position, shade in shades if position not in given)
