"""What is counted for `/metrics`, from any layer above the rules.

Count after the write, so that a retried or repeated request counts once. A label takes one of a few
fixed values, never anything that a player chose.
"""

from prometheus_client import Counter, Histogram

GAMES_STARTED = Counter("cipherday_games_started", "Games dealt.", ["mode"])
GAMES_FINISHED = Counter("cipherday_games_finished", "Games decided.", ["mode", "result"])
ROOMS_OPENED = Counter("cipherday_rooms_opened", "Rooms opened.")
COMPUTER_MOVES = Counter("cipherday_computer_moves", "Moves by computer players.", ["action"])
REFUSALS = Counter("cipherday_refusals", "Problem replies.", ["code"])
REDIS_SECONDS = Histogram(
    "cipherday_redis_seconds",
    "Round trips to Redis as a worker sees them, each of one batch of scripts.",
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5),
)
