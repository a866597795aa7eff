"""Challenges as they are stored."""

from collections.abc import Callable

from msgspec import Struct

from cipherday import limits
from cipherday.rules.daily.scoring import Outcome
from cipherday.store import migrations
from cipherday.store.backend.connection import Connection
from cipherday.store.backend.json_repository import JsonRepository


class Answer(Struct, frozen=True, array_like=True):
    """A copy of a player's result, since they keep only their latest games."""

    player_id: str
    outcome: Outcome
    hard: bool


class Challenge(Struct, frozen=True, omit_defaults=True):
    code: str
    expires_at: int
    # In the order decided.
    answers: tuple[Answer, ...] = ()


class ChallengeRepository(JsonRepository[Challenge]):
    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        lifetime, upgrades = limits.CHALLENGE_LIFETIME, migrations.CHALLENGE
        super().__init__(connection, clock, "challenge", Challenge, lifetime, upgrades)

    def _lifetime_of(self, value: Challenge) -> int:
        return max(1, value.expires_at - int(self._clock()))
