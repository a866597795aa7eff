"""The score of a decided game, from 0 to 1,000."""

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


def score(game: Game) -> Score | None:
    if game.seconds is None:
        return None
    if game.result is Result.WON:
        performance = MAX_SCORE - TRY_COST * (game.tries - 1)
        time = min(_time_points(game.seconds), MAX_SCORE - performance)
    else:
        performance, time = _best_row_points(game), 0
    jokers = -JOKER_COST * len(game.paid_jokers)
    return Score(max(0, performance + time + jokers), performance, time, jokers, game.seconds)


def _time_points(seconds: int) -> int:
    return max(-MAX_TIME_POINTS, round(MAX_TIME_POINTS * (PAR_SECONDS - seconds) / PAR_SECONDS))


def _best_row_points(game: Game) -> int:
    return max(_row_points(game, row) for row in range(TRIES))


def _row_points(game: Game, row: int) -> int:
    """A joker's position earns nothing in the rows played after it."""
    given = {position for rows_before, position in game.jokers if rows_before <= row}
    shades = enumerate(colour(game.secret, game.guesses[row]))
    return sum(_LOST_TILE_POINTS[shade] for position, shade in shades if position not in given)
