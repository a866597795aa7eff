"""A short claim on a piece of work, so that one worker does it and the others wait."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cipherday.errors import Unavailable
from cipherday.store.backend.connection import Connection, Script, ScriptCall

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

    @contextmanager
    def attempt(self) -> Iterator[bool]:
        """False while another holds it. If Redis cannot say, doing the work twice is no harm."""
        is_ours = True
        with suppress(Unavailable):
            is_ours = bool(self._run(_TAKE, self._seconds))
        try:
            yield is_ours
        finally:
            if is_ours:
                with suppress(Unavailable):
                    self._run(_RELEASE)

    def _run(self, script: Script, *arguments: int) -> object:
        return self._connection.run(ScriptCall(script, self._keys, (self._token, *arguments)))
