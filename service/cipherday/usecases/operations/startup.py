"""What a worker does once, before it serves: migrating the store, and logging what is amiss."""

import threading
import time

from cipherday.errors import Unavailable
from cipherday.store.migrations import dealt_codes
from cipherday.usecases.daily import daily_codes
from cipherday.usecases.services import Services

_RETRY_SECONDS = 1


def prepare_store(services: Services) -> None:
    """Redis may only be late, so the service starts all the same, and this is tried again."""
    if not _attempt(services):
        threading.Thread(target=_retry, args=[services], daemon=True).start()


def _attempt(services: Services) -> bool:
    try:
        services.store.health.log_findings()
        services.store.restore_mark.require_absent()
        dealt_codes.recover(services.store, services.settings.secret, services.clock())
        if daily_codes.secret_has_changed(services):
            daily_codes.warn_of_another_secret(services)
    except Unavailable:
        return False
    return True


def _retry(services: Services) -> None:
    while not (services.store.connection.is_closed or _attempt(services)):
        time.sleep(_RETRY_SECONDS)
