"""Cooperative scheduling of slow requests, such as analyses, exports and large boards."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from cipherday import limits
from cipherday.errors import Unavailable

T = TypeVar("T")

_SLICE_SECONDS = 0.001

_running = threading.Lock()
_pausing = threading.Lock()
_slice_ends = 0.0


@contextmanager
def exclusive() -> Iterator[None]:
    """Run one slow job at a time in a worker, so that their memory does not add up."""
    if not _running.acquire(timeout=limits.LONG_WORK_QUEUE_SECONDS):
        raise Unavailable("too_busy", "The service is busy. Ask again shortly.", retry_after=5)
    try:
        yield
    finally:
        _running.release()


def pause() -> None:
    """Let other requests run if long work has had its millisecond. Cheap enough to call often."""
    global _slice_ends
    if time.perf_counter() < _slice_ends:
        return
    # However many jobs are paused, only one resumes between two looks at the sockets.
    with _pausing:
        # Under gevent, sleep(0) does not look for waiting sockets; any real delay does.
        time.sleep(1e-6)
    _slice_ends = time.perf_counter() + _SLICE_SECONDS


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """The items, with a pause between one batch and the next."""
    remaining, is_first = iter(items), True
    while batch := list(islice(remaining, size)):
        if not is_first:
            pause()
        is_first = False
        yield batch


def with_pauses(items: Iterable[T]) -> Iterator[T]:
    """The items of a long reply. Other requests run between them as its schema dumps it."""
    began = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() > began + _SLICE_SECONDS:
            pause()
