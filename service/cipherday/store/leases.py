"""A short claim on a piece of work, so that one worker does it and the others wait."""

import os

from cipherday.store.connection import Connection, Script, ScriptCall

# The token lets a resend find that the lease is its own.
_TAKE = Script("""
redis.call('SET', KEYS[1], ARGV[1], 'NX', 'EX', ARGV[2])
return redis.call('GET', KEYS[1]) == ARGV[1] and 1 or 0
""")
_RELEASE = Script("""
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
""")


class Lease:
    def __init__(self, connection: Connection, key: str, seconds: int) -> None:
        self._connection = connection
        self._keys = (f"{key}:lease",)
        self._seconds = seconds
        self._token = os.urandom(8)

    def take(self) -> bool:
        call = ScriptCall(_TAKE, self._keys, (self._token, self._seconds))
        return bool(self._connection.run(call))

    def release(self) -> None:
        self._connection.run(ScriptCall(_RELEASE, self._keys, (self._token,)))
