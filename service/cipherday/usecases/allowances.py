"""What one address may do. Each allowance grows in proportion to the sign-up limit."""

from collections.abc import Iterator
from contextlib import contextmanager

from cipherday import limits
from cipherday.limits import Rate
from cipherday.store import counters
from cipherday.store.backend.allowance import Payer, current_payer
from cipherday.store.backend.priority import Priority, writing_as
from cipherday.usecases.services import Services


def scaled(services: Services, rate: Rate) -> Rate:
    allowed = rate.allowed * services.settings.signup_limit // limits.NEW_SESSIONS.allowed
    return Rate(rate.name, max(rate.allowed, allowed), rate.seconds, rate.unit)


def count_call_without_session(services: Services, address: str) -> None:
    services.store.restore_mark.require_absent(afresh=True)
    rate = scaled(services, limits.CALLS_WITHOUT_SESSION)
    counters.spend(services.store.connection, rate, address)


def count_new_player(services: Services, address: str) -> None:
    services.store.restore_mark.require_absent(afresh=True)
    rate = limits.NEW_SESSIONS._replace(allowed=services.settings.signup_limit)
    counters.spend(services.store.connection, rate, address)


def charge_writes_to(services: Services, address: str) -> None:
    """Have this address pay for whatever the current request adds to the store."""
    current_payer.set(Payer(address, scaled(services, limits.STORED_BYTES)))


@contextmanager
def deleting() -> Iterator[None]:
    """Writes in this block go through on a full Redis."""
    with writing_as(Priority.DELETION):
        yield
