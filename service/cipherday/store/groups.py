"""Groups as they are stored."""

from collections.abc import Callable

from msgspec import Struct

from cipherday import limits
from cipherday.store.connection import Connection
from cipherday.store.json_repository import JsonRepository


class Group(Struct, frozen=True):
    name: str
    members: tuple[str, ...]


class GroupRepository(JsonRepository[Group]):
    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        super().__init__(connection, clock, "group", Group, limits.GROUP_LIFETIME)
