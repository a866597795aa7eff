"""Which writes give way first as Redis fills up."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from math import inf


class Priority(float, Enum):
    """Each is the share of Redis's `maxmemory` from which such a write is refused."""

    CACHE = 0.5
    # New players, rooms, groups and challenges.
    NEW = 0.8
    ORDINARY = 0.9
    # What an existing player needs for today's game. Only Redis itself refuses it.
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
