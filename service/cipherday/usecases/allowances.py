"""What one address may do. Each allowance grows in proportion to the sign-up limit."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cipherday import limits
from cipherday.errors import Refusal, Unavailable
from cipherday.limits import Rate
from cipherday.store import counters
from cipherday.store.backend import memory
from cipherday.store.backend.priority import Priority, writing_as
from cipherday.usecases.players.caller import Caller
from cipherday.usecases.services import Services


def scaled(services: Services, rate: Rate) -> Rate:
    allowed = rate.allowed * services.settings.signup_limit // limits.NEW_SESSIONS.allowed
    return rate._replace(allowed=max(rate.allowed, allowed))


def count_call_without_session(services: Services, address: str) -> None:
    rate = scaled(services, limits.CALLS_WITHOUT_SESSION)
    counters.spend(services.store.connection, rate, address)


def count_new_player(services: Services, address: str) -> None:
    memory.require_space(services.store.connection, Priority.NEW)
    rate = limits.NEW_SESSIONS._replace(allowed=services.settings.signup_limit)
    counters.spend(services.store.connection, rate, address)


@contextmanager
def storing(services: Services, caller: Caller, address: str, size: int) -> Iterator[None]:
    """Charge the address for what the block stores, unless the block is refused."""
    is_repeat = caller.receipt and caller.player.document.find_receipt(caller.receipt.key)
    if is_repeat or not size:
        yield
        return
    connection, rate = services.store.connection, scaled(services, limits.STORED_BYTES)
    memory.require_space(connection, Priority.NEW)
    try:
        counters.spend(connection, rate, address, size)
        yield
    except Unavailable:
        # It may have been stored all the same.
        raise
    except Refusal:
        with suppress(Unavailable):
            counters.refund(connection, rate, address, size)
        raise


@contextmanager
def deleting() -> Iterator[None]:
    """Writes in this block go through on a full Redis."""
    with writing_as(Priority.DELETION):
        yield
