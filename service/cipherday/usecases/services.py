"""What every use case depends on. Tests inject the clock and the random source."""

from collections.abc import Callable
from random import Random

from cipherday.limits import MINUTE, Rate
from cipherday.settings import Settings
from cipherday.store.store import Store
from cipherday.usecases.rooms.computers import Computers
from cipherday.usecases.rooms.timed_rooms import TimedRooms


class Services:
    def __init__(self, settings: Settings, clock: Callable[[], float], rng: Random) -> None:
        self.settings = settings
        self.clock = clock
        self.rng = rng
        self.request_rate = Rate("requests", settings.rate_limit, MINUTE)
        self.store = Store(settings, clock)
        self.rooms = TimedRooms(self.store, clock)
        self.computers = Computers(self.store, self.rooms, clock, rng)
