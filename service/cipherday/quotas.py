"""What is left of each limit that the current request has counted against."""

from contextvars import ContextVar

from msgspec import Struct

from cipherday.limits import Rate


class Quota(Struct, frozen=True):
    rate: Rate
    remaining: int
    seconds_left: int


# Filled by the store as it counts, and read by the API for its RateLimit headers.
counted: ContextVar[dict[str, Quota] | None] = ContextVar("counted", default=None)
