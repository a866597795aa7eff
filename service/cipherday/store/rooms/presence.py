"""When each person in a room was last seen. It is kept beside the room, and never writes to it."""

from collections.abc import Callable, Collection, Sequence

from cipherday import limits
from cipherday.store.backend.connection import Connection, Script, ScriptCall

# Published on a room's channel when someone who was away is back.
SOMEONE_IS_BACK = b""

# ARGV: now, the latest time that counts as away, the room's channel, then the people seen.
_MARK = Script(f"""
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[2])
local back = 0
for i = 4, #ARGV do back = back + redis.call('ZADD', KEYS[1], ARGV[1], ARGV[i]) end
redis.call('EXPIRE', KEYS[1], {limits.PRESENCE_LIFETIME})
if back > 0 then redis.call('PUBLISH', ARGV[3], '') end
return redis.call('ZRANGE', KEYS[1], 0, -1, 'WITHSCORES')
""")
_READ = Script(
    "return redis.call('ZRANGE', KEYS[1], '(' .. ARGV[1], '+inf', 'BYSCORE', 'WITHSCORES')",
    writes=False,
)
_FORGET = Script("return redis.call('ZREM', KEYS[1], ARGV[1])")

# For each person who is present, when they will be away unless they are seen again.
Present = dict[str, float]


class Presence:
    def __init__(
        self, connection: Connection, clock: Callable[[], float], room_key: Callable[[str], str]
    ) -> None:
        self._connection = connection
        self._clock = clock
        self._room_key = room_key

    def mark(self, room_id: str, player_ids: Collection[str]) -> Present:
        """Record that these people are here now, and return everyone who is."""
        now = self._clock()
        args = (str(now), str(now - limits.AWAY_AFTER), self._room_key(room_id), *player_ids)
        return _present(self._connection.run(ScriptCall(_MARK, (self._key(room_id),), args)))

    def read_all(self, room_ids: Sequence[str]) -> list[Present]:
        args = (str(self._clock() - limits.AWAY_AFTER),)
        calls = [ScriptCall(_READ, (self._key(room_id),), args) for room_id in room_ids]
        return list(map(_present, self._connection.run_all(calls)))

    def forget(self, room_id: str, player_id: str) -> None:
        self._connection.run(ScriptCall(_FORGET, (self._key(room_id),), (player_id,)))

    def _key(self, room_id: str) -> str:
        return f"{self._room_key(room_id)}:presence"


def _present(reply: list[bytes]) -> Present:
    pairs = zip(reply[::2], reply[1::2], strict=True)
    return {player_id.decode(): float(seen) + limits.AWAY_AFTER for player_id, seen in pairs}
