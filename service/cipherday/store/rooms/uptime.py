"""When the service last came back from an outage, as every instance agrees.

Workers renew one short-lived key, which holds the time of its creation. It lapses only if no
worker could reach Redis, whether the service or Redis was down.
"""

from cipherday.store.backend.connection import Connection, Script, ScriptCall

_KEY = ("cd:up-since",)
_LAPSE_SECONDS = 3

# Two scripts, since a frozen Redis runs the commands that timed out once it wakes. If renewing
# could create the key, one of those would date it from before the outage.
_RENEW = Script(f"""
redis.call('EXPIRE', KEYS[1], {_LAPSE_SECONDS})
return redis.call('GET', KEYS[1])
""")
_RESTART = Script(f"return redis.call('SET', KEYS[1], ARGV[1], 'EX', {_LAPSE_SECONDS})")


def renew(connection: Connection) -> float | None:
    """The end of the last outage, or None if the key has lapsed."""
    stored = connection.run(ScriptCall(_RENEW, _KEY))
    return float(stored) if stored else None


def restart(connection: Connection, now: float) -> None:
    connection.run(ScriptCall(_RESTART, _KEY, (str(now),)))
