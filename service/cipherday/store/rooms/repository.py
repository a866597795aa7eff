"""Rooms of the team game, and the join codes that lead to them."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import json

from cipherday import limits, metrics
from cipherday.errors import Unavailable
from cipherday.rules import teams
from cipherday.rules.teams import Room
from cipherday.store.backend.connection import Connection
from cipherday.store.backend.document import STAMP, Document, Receipt
from cipherday.store.backend.json_repository import VALUE, JsonRepository
from cipherday.store.rooms.presence import Presence
from cipherday.store.rooms.timekeeper import Timekeeper


def _from_format_1(fields: dict[str, bytes]) -> dict[str, bytes]:
    """Format 1 had namesakes, and did not remember who a trio's Interceptor was."""
    room = json.decode(fields[VALUE], type=Room)
    for member in reversed(room.members):
        room = teams.rename(room, member.id, member.name)
    if room.settings.variant == "trio" and room.phase != "lobby":
        room = room.with_side("black", keywords_seen_by=tuple(room.player_ids("black")))
    return {VALUE: json.encode(room)}


def _count(before: Room | None, after: Room | None) -> None:
    """Here, since a person, a computer or a deadline can each be behind a change."""
    if after and after.games_dealt > (before.games_dealt if before else 0):
        metrics.GAMES_STARTED.labels("team").inc()
    if after and after.result and not (before and before.result):
        metrics.GAMES_FINISHED.labels("team", after.result.winner).inc()


class RoomRepository(JsonRepository[Room]):
    announced_field = VALUE

    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        super().__init__(connection, clock, "room", Room, limits.ROOM_LIFETIME, [_from_format_1])
        # From a join code to a room's id.
        self.join_codes = JsonRepository(
            connection, clock, "join-code", str, limits.JOIN_CODE_LIFETIME
        )
        self.presence = Presence(connection, clock, self.key)
        self._timekeeper = Timekeeper(connection, clock, self.get_settled)

    def announced(self, room_id: str, announcement: bytes) -> Document:
        """The document as a commit published it: good for reading, but without its receipts."""
        stamp, value = announcement[: STAMP.size], announcement[STAMP.size :]
        return self._document(room_id, (VALUE,), (stamp, value or None))

    def get_settled(self, room_id: str) -> Room | None:
        return self.settled(self.load(room_id))

    def settled(self, document: Document) -> Room | None:
        """The room once past deadlines are applied. That is saved first: no move may undo it."""
        room = self._tracked(document.id, self.value(document))
        if room is None or self._settle(room) is room:
            return room
        try:
            return self.update(document, lambda room: room)
        except Unavailable:
            # A full Redis must still be readable. The deadline waits.
            return room

    def add(self, item_id: str, value: Room) -> Room:
        stored = super().add(item_id, value)
        if stored.join_code == value.join_code:
            metrics.ROOMS_OPENED.inc()
            _count(None, stored)
        return stored

    def update(
        self,
        document: Document,
        change: Callable[[Room], Room | None],
        receipt: Receipt | None = None,
    ) -> Room | None:
        """Past deadlines are applied before the change, and the timer follows it."""
        # The last attempt is the one that was saved. A repeated request makes none.
        attempts: list[tuple[Room, Room | None]] = []

        def settle_and_change(room: Room) -> Room | None:
            changed = change(self._settle(room))
            changed = changed and self._settle(changed)
            attempts.append((room, changed))
            return changed

        before = self.value(document)
        # This copy may be stale, so it must not untrack a timer that has started since.
        if before and teams.cut_off(before):
            self._tracked(document.id, before)
        after = self._tracked(document.id, super().update(document, settle_and_change, receipt))
        if attempts:
            _count(*attempts[-1])
        if before:
            # The change is saved by now and must be acknowledged.
            with suppress(Unavailable):
                self._keep_join_code(before.join_code, document, is_deleted=after is None)
        return after

    def _settle(self, room: Room) -> Room:
        now = self._clock()
        # Between timers `up_since` is not renewed, and a clock that is set back leaves it ahead.
        return teams.settle(room, now, min(now, self._timekeeper.up_since))

    def _tracked(self, room_id: str, room: Room | None) -> Room | None:
        self._timekeeper.track(room_id, teams.cut_off(room) if room else None)
        return room

    def _keep_join_code(self, code: str, before: Document, *, is_deleted: bool) -> None:
        """A join code lives as long as its room, and is renewed at most once an hour."""
        if is_deleted:
            self.join_codes.delete(code)
        elif before.changed_at // limits.HOUR != self._clock() // limits.HOUR:
            self.join_codes.renew(code)
