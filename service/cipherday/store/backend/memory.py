"""How full Redis is, and refusing a write that should give way."""

import logging
import time
from functools import cache
from typing import NamedTuple

from cipherday.errors import Unavailable
from cipherday.store.backend.connection import Connection, Script, ScriptCall
from cipherday.store.backend.priority import Priority

# A restricted user may lack INFO, which is no failure.
_INFO = Script(
    "local info = redis.pcall('INFO', ARGV[1]) return type(info) == 'string' and info", writes=False
)
# Short enough that no burst of writes crosses from one priority's share to the next unseen.
_FRESH_SECONDS = 0.1
_FRESH_SECONDS_WITH_NO_LIMIT = 2
_SECONDS_BETWEEN_REPORTS = 60

log = logging.getLogger(__name__)


class Usage(NamedTuple):
    used: int
    # 0 for none.
    limit: int


def info(connection: Connection, section: str) -> dict[str, str]:
    """Empty if Redis does not tell. On a cluster, one node speaks for all."""
    reply = connection.run(ScriptCall(_INFO, ("cd:ready",), (section,))) or b""
    return dict(line.split(":", 1) for line in reply.decode().splitlines() if ":" in line)


def usage(connection: Connection) -> Usage | None:
    memory = info(connection, "memory")
    if "used_memory" not in memory:
        return None
    used = int(memory["used_memory"]) - int(memory.get("mem_not_counted_for_evict", 0))
    return Usage(used, int(memory.get("maxmemory", 0)))


def require_space(connection: Connection, priority: Priority) -> None:
    if priority < Priority.ESSENTIAL:
        _gauge_of(connection).require_space(priority)


class _Gauge:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._share = self._fresh_until = 0.0
        self._quiet_until: dict[Priority, float] = {}

    def require_space(self, priority: Priority) -> None:
        if time.monotonic() >= self._fresh_until or self._share >= priority:
            used, limit = usage(self._connection) or (0, 0)
            self._share = used / limit if limit else 0
            fresh_for = _FRESH_SECONDS if limit else _FRESH_SECONDS_WITH_NO_LIMIT
            self._fresh_until = time.monotonic() + fresh_for
        # Past its limit, Redis gives the refusal itself.
        if priority <= self._share < 1:
            self._report(priority)
            raise Unavailable(
                "store_nearly_full",
                "The game store is nearly full, and keeps what is left for its players' daily "
                "games. Try again later, or tell the operator.",
                retry_after=600,
            )

    def _report(self, priority: Priority) -> None:
        if time.monotonic() >= self._quiet_until.get(priority, 0):
            self._quiet_until[priority] = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            log.warning(
                "Redis is %.0f%% full, so %s writes are refused. Raise its maxmemory.",
                100 * self._share,
                priority.name.lower(),
            )


_gauge_of = cache(_Gauge)
