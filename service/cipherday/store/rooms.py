"""Rooms of the team game, and the join codes that lead to them."""

from collections.abc import Callable
from contextlib import suppress

from cipherday import limits
from cipherday.errors import Unavailable
from cipherday.rules import teams
from cipherday.rules.teams import Room
from cipherday.store.connection import Connection
from cipherday.store.document import STAMP, Document
from cipherday.store.json_repository import VALUE, JsonRepository


class RoomRepository(JsonRepository[Room]):
    announced_field = VALUE

    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        super().__init__(connection, clock, "room", Room, limits.ROOM_LIFETIME)
        # From a join code to a room's id.
        self.join_codes = JsonRepository(
            connection, clock, "join-code", str, limits.JOIN_CODE_LIFETIME
        )

    def announced(self, room_id: str, announcement: bytes) -> Document:
        """The document as a commit published it: good for reading, but without its receipts."""
        stamp, value = announcement[: STAMP.size], announcement[STAMP.size :]
        return self._document(room_id, (VALUE,), (stamp, value or None))

    def _brought_up_to_date(self, value: Room) -> Room:
        return teams.settle(value, self._clock())

    def _after_update(self, before: Document, after: Document) -> None:
        """A join code lives as long as its room, and is renewed at most once an hour."""
        is_due = before.changed_at // limits.HOUR != after.changed_at // limits.HOUR
        if is_due and (room := self.value(after)):
            # The move is saved by now and must be acknowledged.
            with suppress(Unavailable):
                self.join_codes.renew(room.join_code)
