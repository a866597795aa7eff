"""What a failed Redis call means: an outage, a mistake in the set-up, or a bug of ours."""

import logging
import re
import time

from redis.exceptions import DataError, OutOfMemoryError

from cipherday.errors import Unavailable
from cipherday.store.backend.senders import REDIS_FAILURES

_SECONDS_BETWEEN_REPORTS = 10

# By what the error says.
_REMEDIES = {
    "CERTIFICATE_VERIFY_FAILED": "For a self-signed certificate, set CIPHERDAY_REDIS_CA_FILE, "
    "or CIPHERDAY_REDIS_TLS_VERIFY=false.",
    "unexpected symbol near '#'": "Cipherday needs Redis 7.0 or later.",
    "^MovedError": "This is a cluster: set CIPHERDAY_REDIS_CLUSTER=true.",
    "^NoPermissionError|ACL failure|user executing the script": "The Redis user lacks a right. "
    "docs/deploying.md lists those needed.",
    "^OutOfMemoryError": "Raise its maxmemory. Until then players can only read and delete.",
    "quota exceeded|max .*limit exceeded": "The Redis host's quota is used up. Raise it.",
    "MISCONF": "Redis cannot write to its disk.",
}

log = logging.getLogger(__name__)


class ScriptError(Exception):
    """A Lua script of ours failed on a Redis that is well."""


class Failures:
    def __init__(self) -> None:
        self._quiet_until: dict[object, float] = {}

    def explain(self, failure: Exception) -> Exception:
        """Log the failure, and give what to raise. A bug becomes a 500 like any other."""
        if not isinstance(failure, REDIS_FAILURES) or isinstance(failure, DataError):
            return failure
        cause = f"{type(failure).__name__}: {failure}"
        remedy = next((text for sign, text in _REMEDIES.items() if re.search(sign, cause)), "")
        if not remedy and "user_script" in cause:
            log.error("A script failed. %s", cause)
            return ScriptError()
        # An outage fails every request, so each kind is logged only now and then.
        if time.monotonic() >= self._quiet_until.get(kind := (type(failure), remedy), 0):
            self._quiet_until[kind] = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            log.error("Redis failed. %s", f"{cause} {remedy}".strip())
        return unavailable(
            "is full" if isinstance(failure, OutOfMemoryError) else "is not answering"
        )


def unavailable(state: str) -> Unavailable:
    return Unavailable(
        "store_unavailable",
        f"The game store {state}. Send the same request again in a few seconds.",
        retry_after=2,
    )
