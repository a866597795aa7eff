"""Groups as they are stored."""

from collections.abc import Callable
from typing import Any

from cipherday import limits
from cipherday.rules.groups.group import Group
from cipherday.store.backend.connection import Connection
from cipherday.store.backend.json_repository import JsonRepository, json_upgrade


def _earliest_member_owns(group: dict[str, Any]) -> dict[str, Any]:
    return {**group, "owner": group["members"][0]}


_UPGRADES = [json_upgrade(_earliest_member_owns)]


class GroupRepository(JsonRepository[Group]):
    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        super().__init__(connection, clock, "group", Group, limits.GROUP_LIFETIME, _UPGRADES)
