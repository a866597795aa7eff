"""Everything that Redis holds, by kind."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress

from cipherday import limits
from cipherday.errors import Unavailable
from cipherday.rules.daily.coach import RowAnalysis
from cipherday.settings import Settings
from cipherday.store.challenges import ChallengeRepository
from cipherday.store.connection import Connection, Script, ScriptCall
from cipherday.store.events import Events
from cipherday.store.groups import GroupRepository
from cipherday.store.json_repository import JsonRepository
from cipherday.store.player_repository import PlayerRepository
from cipherday.store.rooms import RoomRepository

_FOR_EVER = 0
_PROBE = ScriptCall(Script("return redis.call('SET', KEYS[1], 1, 'EX', 10)"), ("cd:ready",))
_MEMORY_INFO = ScriptCall(
    Script("return redis.call('INFO', 'memory')", writes=False), ("cd:ready",)
)

log = logging.getLogger(__name__)


class Store:
    def __init__(self, settings: Settings, clock: Callable[[], float]) -> None:
        self.connection = Connection(settings)
        self.events = Events(self.connection)
        shared = self.connection, clock
        self.players = PlayerRepository(*shared)
        self.challenges = ChallengeRepository(*shared)
        self.groups = GroupRepository(*shared)
        self.rooms = RoomRepository(*shared)
        self.secrets = JsonRepository(*shared, "secret", str, _FOR_EVER)
        # From the hash of a transfer code to a player's id.
        self.transfers = JsonRepository(*shared, "transfer", str, limits.TRANSFER_LIFETIME)
        self.analyses = JsonRepository(
            *shared, "analysis", list[RowAnalysis], limits.ANALYSIS_LIFETIME
        )
        self.join_codes = self.rooms.join_codes

    def require_writable(self) -> None:
        """A write, because a full Redis still answers PING."""
        self.connection.run(_PROBE)

    def report_mistakes(self) -> None:
        """Log now what is wrong with Redis. It may only be late, so the service starts anyway."""
        with suppress(Unavailable):
            policy = re.search(rb"maxmemory_policy:(\S+)", self.connection.run(_MEMORY_INFO))
            if policy and policy[1] != b"noeviction":
                log.warning(
                    "Redis will delete players when it is full. Change its maxmemory-policy "
                    "from %s to noeviction.",
                    policy[1].decode(),
                )
