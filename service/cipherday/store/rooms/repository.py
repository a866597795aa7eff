"""Rooms of the team game, and the join codes that lead to them."""

from collections.abc import Callable
from contextlib import suppress

from cipherday import limits
from cipherday.errors import Unavailable
from cipherday.rules.teams import Room
from cipherday.store import migrations
from cipherday.store.backend.connection import Connection
from cipherday.store.backend.document import STAMP, Document, Receipt
from cipherday.store.backend.json_repository import VALUE, JsonRepository
from cipherday.store.rooms.presence import Presence


class RoomRepository(JsonRepository[Room]):
    announced_field = VALUE

    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        super().__init__(connection, clock, "room", Room, limits.ROOM_LIFETIME, migrations.ROOM)
        # From a join code to a room's id.
        self.join_codes = JsonRepository(
            connection, clock, "join-code", str, limits.JOIN_CODE_LIFETIME
        )
        self.presence = Presence(connection, clock, self.key)

    def announced(self, room_id: str, announcement: bytes) -> Document:
        """The document as a commit published it: good for reading, but without its receipts."""
        stamp, value = announcement[: STAMP.size], announcement[STAMP.size :]
        return self._document(room_id, (VALUE,), (stamp, value or None))

    def update(
        self,
        document: Document,
        change: Callable[[Room], Room | None],
        receipt: Receipt | None = None,
    ) -> Room | None:
        before, after = self.value(document), super().update(document, change, receipt)
        if before:
            # The change is saved by now and must be acknowledged.
            with suppress(Unavailable):
                self._keep_join_code(before.join_code, document, is_deleted=after is None)
        return after

    def _keep_join_code(self, code: str, before: Document, *, is_deleted: bool) -> None:
        """A join code lives as long as its room, and is renewed at most once an hour."""
        if is_deleted:
            self.join_codes.delete(code)
        elif before.changed_at // limits.HOUR != self._clock() // limits.HOUR:
            self.join_codes.renew(code)
