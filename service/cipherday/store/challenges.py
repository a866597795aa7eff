"""Challenges as they are stored."""

from collections.abc import Callable

from msgspec import Struct

from cipherday import limits
from cipherday.store.connection import Connection
from cipherday.store.json_repository import JsonRepository


class Challenge(Struct, frozen=True):
    code: str
    expires_at: int


class ChallengeRepository(JsonRepository[Challenge]):
    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        super().__init__(connection, clock, "challenge", Challenge, limits.CHALLENGE_LIFETIME)
