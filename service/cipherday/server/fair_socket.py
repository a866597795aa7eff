"""A client's socket that lets other connections run.

gevent switches only when a read would block. Pipelined requests, a flood of headers or a body in
tiny chunks are always there to be read, so their connection would keep the worker to itself.
"""

from time import perf_counter

import gevent
from gevent.socket import socket

_TURN_SECONDS = 0.001
# Small enough to be parsed within a turn, even as one-byte chunks.
_READ_BYTES = 2048


class FairSocket(socket):
    _polled_at = _turn_ends = 0.0

    def recv(self, size: int, flags: int = 0) -> bytes:
        self.give_way()
        return super().recv(min(size, _READ_BYTES), flags)

    def give_way(self) -> None:
        """Sleep if this connection has run for a whole turn since the event loop last polled."""
        polled_at = gevent.get_hub().loop.now()
        if polled_at != self._polled_at:
            self._polled_at, self._turn_ends = polled_at, perf_counter() + _TURN_SECONDS
        elif perf_counter() > self._turn_ends:
            # sleep(0) would not look for waiting sockets; any real delay does.
            gevent.sleep(1e-6)
