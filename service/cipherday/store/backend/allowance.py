"""What one address may add to the store in any hour. Every commit is charged for its growth."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple

from cipherday.errors import Refusal
from cipherday.limits import Rate
from cipherday.store import counters
from cipherday.store.backend.connection import Connection, Script, ScriptCall

# The hour slides in steps, and one more step covers the part of it that has run.
_STEPS = 6
# Less is added up in the worker first, which spares most guesses a round trip.
_SMALLEST_CHARGE = 256
_ADDRESSES_REMEMBERED = 10_000

# KEYS: the steps, latest first. ARGV: the charge, the most allowed, the latest step's lifetime.
_CHARGE = Script(
    """
local steps, total = {}, 0
for i, key in ipairs(KEYS) do
  steps[i] = tonumber(redis.call('GET', key) or 0)
  total = total + steps[i]
end
if total + ARGV[1] <= tonumber(ARGV[2]) then
  redis.call('INCRBY', KEYS[1], ARGV[1])
  redis.call('EXPIRE', KEYS[1], ARGV[3], 'NX')
end
return steps
""",
    even_if_full=True,
)


class Payer(NamedTuple):
    address: str
    rate: Rate


# Set for each request. The operator's commands and a room's timers have none.
current_payer: ContextVar[Payer | None] = ContextVar("current_payer", default=None)


class Allowance:
    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        self._connection = connection
        self._clock = clock
        self._owed: dict[str, int] = {}

    def charge(self, size: int, share: float) -> None:
        """Charge the current payer, or refuse if that would take them past this share."""
        payer = current_payer.get()
        if payer is None or size <= 0:
            return
        earlier = self._owed.pop(payer.address, 0)
        if earlier + size < _SMALLEST_CHARGE:
            self._remember(payer.address, earlier + size)
            return
        try:
            self._spend(payer, earlier + size, int(share * payer.rate.allowed))
        except Refusal:
            # Kept at the threshold, so that every further write asks too.
            self._remember(payer.address, _SMALLEST_CHARGE)
            raise

    def _remember(self, address: str, owed: int) -> None:
        if len(self._owed) >= _ADDRESSES_REMEMBERED:
            self._owed.clear()
        self._owed[address] = owed

    def _spend(self, payer: Payer, size: int, allowed: int) -> None:
        step_seconds = payer.rate.seconds // _STEPS
        latest, elapsed = divmod(int(self._clock()), step_seconds)
        key = counters.rate_key(payer.rate, payer.address)
        keys = [f"{key}:{latest - back}" for back in range(_STEPS + 1)]
        lifetime = payer.rate.seconds + step_seconds
        steps: list[int] = self._connection.run(
            ScriptCall(_CHARGE, keys, (size, allowed, lifetime))
        )
        total, wait = sum(steps) + size, step_seconds - elapsed
        # The wait lasts until enough of the oldest steps have dropped out.
        steps.pop()
        while steps and sum(steps) + size > allowed:
            wait += step_seconds
            steps.pop()
        counters.require_within(payer.rate._replace(allowed=allowed), total, wait)
