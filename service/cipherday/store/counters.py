"""What is counted outside documents: rates, and everyone's results for each day."""

from datetime import date
from typing import NamedTuple

from cipherday import limits
from cipherday.errors import LimitReached
from cipherday.limits import Rate
from cipherday.store.backend.connection import Connection, Script, ScriptCall
from cipherday.store.backend.document import require_known_format

RESULTS_FORMAT = 1

_COUNT = Script(
    """
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2], 'NX')
return {count, redis.call('TTL', KEYS[1])}
""",
    even_if_full=True,
)

# KEYS[2] marks the player as counted for long enough to make a resend harmless.
_TALLY = Script(f"""
redis.call('HSETNX', KEYS[1], 'format', {RESULTS_FORMAT})
if tonumber(redis.call('HGET', KEYS[1], 'format')) > {RESULTS_FORMAT} then return end
if redis.call('SET', KEYS[2], 1, 'NX', 'EX', 15) then
  redis.call('HINCRBY', KEYS[1], ARGV[1], 1)
  redis.call('HINCRBY', KEYS[1], 'score_sum', ARGV[2])
end
""")

_READ_TALLY = Script(
    "return redis.call('HMGET', KEYS[1], 'format', 'score_sum', 'lost', 1, 2, 3, 4, 5, 6)",
    writes=False,
)


class DayResults(NamedTuple):
    score_sum: int
    lost: int
    distribution: list[int]


def spend(connection: Connection, rate: Rate, who: str) -> None:
    """Count one more in the current window, and refuse once the window is used up."""
    require_within(rate, *_count(connection, rate, who, 1))


def require_unspent(connection: Connection, rate: Rate, who: str) -> None:
    """Refuse if `spend` would, but count nothing."""
    count, seconds_left = _count(connection, rate, who, 0)
    require_within(rate, count + (count >= rate.allowed), seconds_left)


def require_within(rate: Rate, count: int, seconds_left: int) -> None:
    _note(rate, count, seconds_left)
    if count > rate.allowed:
        wait = max(1, seconds_left)
        raise LimitReached(
            "rate_limited",
            f"Too many {rate.name}: the limit is {rate.allowed} in {rate.seconds} seconds. "
            f"Try again in {wait} seconds.",
            params={"seconds": wait},
            retry_after=wait,
        )


def _note(rate: Rate, count: int, seconds_left: int) -> None:
    if (counted := limits.quotas.get()) is not None:
        counted[rate.policy] = limits.Quota(
            rate, max(0, rate.allowed - count), max(1, seconds_left)
        )


def add_result(
    connection: Connection, player_id: str, day: date, won_on_try: int | None, total: int
) -> None:
    key = _results_key(day)
    connection.run(ScriptCall(_TALLY, (key, f"{key}:{player_id}"), (won_on_try or "lost", total)))


def day_results(connection: Connection, day: date) -> DayResults:
    reply = connection.run(ScriptCall(_READ_TALLY, (_results_key(day),)))
    stored_format, score_sum, lost, *distribution = (int(value or 0) for value in reply)
    require_known_format(stored_format, RESULTS_FORMAT)
    return DayResults(score_sum, lost, distribution)


def rate_key(rate: Rate, who: str) -> str:
    return f"cd:rate:{rate.policy}:{{{who}}}"


def _count(connection: Connection, rate: Rate, who: str, step: int) -> tuple[int, int]:
    key = rate_key(rate, who)
    count, seconds_left = connection.run(ScriptCall(_COUNT, (key,), (step, rate.seconds)))
    return count, seconds_left


def _results_key(day: date) -> str:
    return f"cd:results:{{{day}}}"
