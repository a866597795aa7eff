"""Which writes give way first as the store, or an address's allowance, fills up."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from math import inf


class Priority(float, Enum):
    """A kind of write, as the share of the space from which it is refused."""

    ORDINARY = 0.8
    # What an existing player needs for today's game.
    ESSENTIAL = 1.0
    DELETION = inf


current_priority = ContextVar("current_priority", default=Priority.ORDINARY)


@contextmanager
def writing_as(priority: Priority) -> Iterator[None]:
    earlier = current_priority.set(priority)
    try:
        yield
    finally:
        current_priority.reset(earlier)
