"""Whether this Redis suits the service: for `/readyz`, the log at start and `cipherday doctor`."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from cipherday.store.backend import memory
from cipherday.store.backend.connection import Connection, Script, ScriptCall
from cipherday.store.backend.failures import unavailable
from cipherday.store.backend.priority import Priority
from cipherday.store.backend.senders import REDIS_FAILURES

_KEY = "cd:ready"
_CHANNEL = "cd:room:{ready}"
# Anyone can ask, so a good answer is shared for this long.
_READY_SECONDS = 0.25

# Every command that play needs, with arguments of the right shape.
NEEDED_COMMANDS = (
    *(f"{name} {_KEY}" for name in ("DEL", "GET", "HGETALL", "INCR", "TTL")),
    *(f"{name} {_KEY} 1" for name in ("EXPIRE", "HDEL", "HGET", "HMGET", "INCRBY", "SET", "ZREM")),
    *(f"{name} {_KEY} 1 1" for name in ("HINCRBY", "HSET", "HSETNX", "ZADD", "ZRANGE")),
    f"ZREMRANGEBYSCORE {_KEY} 1 1",
    "SCAN 0",
    "PING",
)
TEAM_GAME_COMMANDS = (f"PUBLISH {_CHANNEL} 1", f"SUBSCRIBE {_CHANNEL}", f"UNSUBSCRIBE {_CHANNEL}")

_REFUSED_COMMANDS = Script(
    """
local refused = {}
for _, command in ipairs(redis.acl_check_cmd and ARGV or {}) do
  local words = {}
  for word in string.gmatch(command, '%S+') do words[#words + 1] = word end
  if not redis.acl_check_cmd(unpack(words)) then refused[#refused + 1] = words[1] end
end
return refused
""",
    writes=False,
)
# A write, because a full Redis still answers PING.
_PROBE = Script("""
redis.call('SET', KEYS[1], 1, 'EX', 10)
if ARGV[1] then redis.call('PUBLISH', ARGV[1], '') end
""")

log = logging.getLogger(__name__)


class Finding(NamedTuple):
    level: Literal["ok", "warning", "failure"]
    subject: str
    # With the remedy, unless all is well.
    message: str


class Health:
    def __init__(self, connection: Connection, *, team_game: bool) -> None:
        self._connection = connection
        self._team_game = team_game
        self._ready_until = 0.0
        self._logged: set[Finding] = set()

    def require_ready(self) -> None:
        if time.monotonic() < self._ready_until:
            return
        if (rights := self._rights()).level == "failure":
            self._log_once(rights)
            raise unavailable("lacks a right that the service needs")
        self._connection.run(ScriptCall(_PROBE, (_KEY,), (_CHANNEL,) if self._team_game else ()))
        self._ready_until = time.monotonic() + _READY_SECONDS

    def log_findings(self) -> None:
        for finding in self.findings():
            self._log_once(finding)

    def findings(self) -> Iterator[Finding]:
        """Raises `Unavailable` if Redis does not answer."""
        yield self._rights()
        server = memory.info(self._connection, "server")
        if not server:
            yield Finding(
                "warning",
                "memory",
                "Redis does not answer INFO, so a store that fills up cannot be foreseen, nor "
                "its persistence and eviction checked. Grant +info if you can.",
            )
            return
        # An older one than 7.0 runs none of our scripts.
        name = "Valkey" if "valkey_version" in server else "Redis"
        yield Finding("ok", "version", f"{name} {server.get(f'{name.lower()}_version', '')}.")
        yield self._persistence()
        yield self._eviction()
        yield self._headroom()

    def _rights(self) -> Finding:
        needed = NEEDED_COMMANDS + (TEAM_GAME_COMMANDS if self._team_game else ())
        refused = self._connection.run(ScriptCall(_REFUSED_COMMANDS, (_KEY,), needed))
        if not refused:
            return Finding("ok", "rights", "The Redis user has every right needed.")
        names = b", ".join(refused).decode()
        remedy = "Grant those commands, the keys ~cd:* and the channels &cd:*."
        return Finding("failure", "rights", f"The Redis user may not run {names}. {remedy}")

    def _persistence(self) -> Finding:
        if memory.info(self._connection, "persistence").get("aof_enabled") == "1":
            return Finding("ok", "persistence", "The append-only file is on.")
        if self._snapshot_schedule() == b"":
            problem = "Redis has no persistence, and loses every player when it restarts."
            return Finding("failure", "persistence", f"{problem} Set appendonly to yes.")
        advice = "A crash loses what came after the last snapshot, if your host takes any."
        return Finding("ok", "persistence", f"The append-only file is off. {advice}")

    def _snapshot_schedule(self) -> bytes | None:
        """None where CONFIG is refused, as on most managed plans. No script may run it."""
        spare: Any = self._connection.open_spare()
        try:
            with suppress(*REDIS_FAILURES, IndexError):
                spare.send_command("CONFIG", "GET", "save")
                return bytes(spare.read_response()[1])
            return None
        finally:
            spare.disconnect()

    def _eviction(self) -> Finding:
        policy = memory.info(self._connection, "memory").get("maxmemory_policy", "noeviction")
        if policy == "noeviction":
            return Finding("ok", "eviction", "Redis evicts nothing.")
        remedy = f"Change its maxmemory-policy from {policy} to noeviction."
        return Finding(
            "failure", "eviction", f"Redis will delete players when it is full. {remedy}"
        )

    def _headroom(self) -> Finding:
        used, limit = memory.usage(self._connection) or (0, 0)
        bound = f"of {limit / 1e6:,.1f} MB" if limit else "and has no maxmemory"
        state = f"Redis uses {used / 1e6:,.1f} MB {bound}."
        if limit and used >= limit * Priority.NEW:
            remedy = "New players, rooms, groups and challenges are refused. Raise its maxmemory."
            return Finding("failure", "memory", f"{state} {remedy}")
        if limit and used >= limit * Priority.CACHE:
            remedy = (
                f"At {Priority.NEW.value:.0%} it refuses new players. Raise its maxmemory soon."
            )
            return Finding("warning", "memory", f"{state} {remedy}")
        return Finding("ok", "memory", state)

    def _log_once(self, finding: Finding) -> None:
        if finding.level != "ok" and finding not in self._logged:
            self._logged.add(finding)
            log.warning(finding.message)
