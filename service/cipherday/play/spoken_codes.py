"""Short codes that people read aloud or copy from another screen."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import TypeVar

from cipherday.errors import Unavailable
from cipherday.limits import Rate
from cipherday.play.services import Services
from cipherday.rules.text import plain_code
from cipherday.store import counters

T = TypeVar("T")

# No vowels, so no words; none of 0/O, 1/I/L, 2/Z, 5/S, 8/B, M/N, which look or sound alike.
_ALPHABET = "CDFGHJKMPQRTVWX34679"


def draw(rng: Random, length: int) -> str:
    return "".join(rng.choice(_ALPHABET) for _ in range(length))


def look_up(
    services: Services, typed: str, rate: Rate, address: str, find: Callable[[str], T]
) -> T:
    """Call `find` on the code as drawn. Each refusal from it counts against the address."""
    connection = services.store.connection
    # Counted first, so that guesses sent all at once cannot outrun the limit.
    counters.spend(connection, rate, address)
    found = find(plain_code(typed))
    # A transfer code is used up by now, so the answer must get out.
    with suppress(Unavailable):
        counters.refund(connection, rate, address)
    return found
