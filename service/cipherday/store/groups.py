"""Groups as they are stored."""

from collections.abc import Callable

from cipherday import limits
from cipherday.rules.groups.group import Group
from cipherday.store import migrations
from cipherday.store.backend.connection import Connection
from cipherday.store.backend.json_repository import JsonRepository


class GroupRepository(JsonRepository[Group]):
    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        super().__init__(connection, clock, "group", Group, limits.GROUP_LIFETIME, migrations.GROUP)
