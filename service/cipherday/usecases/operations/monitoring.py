"""What `/readyz` and `/metrics` say of Redis."""

import time
from functools import lru_cache

from cipherday.errors import Unavailable
from cipherday.store.backend import capacity
from cipherday.usecases.services import Services


def require_ready(services: Services) -> None:
    services.store.restore_mark.require_absent()
    services.store.health.require_ready()


def redis_figures(services: Services) -> dict[str, int]:
    """The figures of the fullest primary, at most a second old."""
    return _figures(services, int(time.monotonic()))


@lru_cache(maxsize=1)
def _figures(services: Services, second: int) -> dict[str, int]:
    try:
        usage = capacity.fullest(services.store.connection)
    except Unavailable:
        return {"up": 0}
    sizes = {"used_bytes": usage.used, "limit_bytes": usage.limit} if usage else {}
    return {"up": 1, **sizes}
