"""The mark of an unfinished restore. While it stands, the service answers nobody from the store."""

import time
from typing import NamedTuple

from cipherday.errors import Unavailable
from cipherday.store.backend.connection import Connection, Script, ScriptCall

KEY = "cd:restoring"
# A worker takes the mark's absence on trust for this long, and a restore waits twice as long.
_TRUSTED_SECONDS = 0.25

_GET = Script("return redis.call('GET', KEYS[1])", writes=False)
_SET = Script("redis.call('SET', KEYS[1], ARGV[1])", even_if_full=True)
_DELETE = Script("redis.call('DEL', KEYS[1])", even_if_full=True)


class Restoring(NamedTuple):
    checksum: str
    started_at: float


class RestoreMark:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._absent_until = 0.0

    def read(self) -> Restoring | None:
        mark = self._connection.run(ScriptCall(_GET, (KEY,)))
        if mark is None:
            return None
        checksum, started_at = mark.decode().split()
        return Restoring(checksum, float(started_at))

    def require_absent(self, *, afresh: bool = False) -> None:
        asked_at = time.monotonic()
        if asked_at < self._absent_until and not afresh:
            return
        if self.read():
            self._absent_until = 0
            raise Unavailable(
                "restoring",
                "The operator is restoring the game store. Keep your session, and send the same "
                "request again in a few seconds.",
                retry_after=5,
            )
        self._absent_until = asked_at + _TRUSTED_SECONDS

    def begin(self, checksum: str) -> None:
        """Set the mark, and return once every worker would see it."""
        self._connection.run(ScriptCall(_SET, (KEY,), (f"{checksum} {time.time()}",)))
        time.sleep(2 * _TRUSTED_SECONDS)

    def end(self) -> None:
        self._connection.run(ScriptCall(_DELETE, (KEY,)))
