"""Following a room as it changes. A worker's streams on one room share one copy of it."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic

from cipherday import limits
from cipherday.errors import LimitReached, NotFound, Unavailable
from cipherday.play import rooms
from cipherday.play.caller import Caller
from cipherday.play.services import Services
from cipherday.rules import teams
from cipherday.rules.teams import Room, View
from cipherday.store.document import Document

# Well inside the 55 to 60 seconds after which proxies drop a silent connection.
HEARTBEAT_SECONDS = 25
_RETRY_SECONDS = 1
_RETRY_AFTER_CAP = 30


class Streams:
    """One worker's open streams."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._watches: dict[str, _Watch] = {}
        self._per_player: Counter[str] = Counter()
        self._count = 0

    def open(self, caller: Caller, room_id: str) -> "Stream":
        """The caller must `close` it."""
        services = self._services
        key = services.store.rooms.key(room_id)
        document = services.store.rooms.load(room_id)
        room = rooms.settled(services, document)
        self._require_space(caller.player.id)
        self._count += 1
        self._per_player[caller.player.id] += 1
        is_first = room_id not in self._watches
        if is_first:
            self._watches[room_id] = _Watch(services, room, document.version)
        watch = self._watches[room_id]
        watch.accept(document)
        stream = Stream(watch, caller.player.id)
        watch.streams.append(stream)
        if is_first:
            services.store.events.listen(key, watch.hear)
        return stream

    def close(self, stream: "Stream") -> None:
        watch = stream.watch
        watch.streams.remove(stream)
        self._count -= 1
        self._per_player[stream.viewer_id] -= 1
        if not self._per_player[stream.viewer_id]:
            del self._per_player[stream.viewer_id]
        if not watch.streams:
            del self._watches[watch.room_id]
            store = self._services.store
            store.events.forget(store.rooms.key(watch.room_id))

    def _require_space(self, player_id: str) -> None:
        if self._per_player[player_id] >= limits.STREAMS_PER_PLAYER:
            code, cause = "too_many_streams", "You have too many streams open. Close one"
        elif self._count >= self._services.settings.max_streams:
            code, cause = "streams_full", "This server has no stream to spare. Try again later"
        else:
            return
        raise LimitReached(
            code, f"{cause}, or poll the room with If-None-Match.", retry_after=_RETRY_AFTER_CAP
        )


class Stream:
    __slots__ = ("_is_ending", "_wake_ups", "viewer_id", "watch")

    def __init__(self, watch: "_Watch", viewer_id: str) -> None:
        self.watch = watch
        self.viewer_id = viewer_id
        self._wake_ups: SimpleQueue[None] = SimpleQueue()
        self._is_ending = False

    def __iter__(self) -> Iterator[View | None]:
        """The latest view whenever it changes, and None as a heartbeat. A slow reader skips.

        Neither depends on hidden changes, or their timing would show the other team writing.
        """
        shown = None
        # Staggered, since after a deploy all streams open at the same moment.
        next_beat = monotonic() + random.uniform(1, HEARTBEAT_SECONDS)
        while not self._is_ending and (view := self.watch.view(self.viewer_id)):
            if view != shown:
                yield (shown := view)
            while not self._has_news(next_beat):
                yield None
                next_beat = monotonic() + HEARTBEAT_SECONDS

    def _has_news(self, by: float) -> bool:
        """Wait until the room needs another look, or until that time."""
        recheck_in, left = self.watch.seconds_to_recheck(), by - monotonic()
        if left <= 0:
            return False
        try:
            self._wake_ups.get(timeout=min(recheck_in, left))
        except Empty:
            return recheck_in <= left
        return True

    def wake(self) -> None:
        if self._wake_ups.empty():
            self._wake_ups.put(None)

    def end(self) -> None:
        self._is_ending = True
        self.wake()


class _Watch:
    __slots__ = ("_is_stale", "_public", "_room", "_services", "_version", "room_id", "streams")

    def __init__(self, services: Services, room: Room, version: int) -> None:
        self._services = services
        self.room_id = room.id
        self.streams: list[Stream] = []
        self._room: Room | None = room
        self._public: View | None = None
        self._version = version
        self._is_stale = False

    def hear(self, announcement: bytes | None) -> None:
        if announcement is None:
            self._is_stale = True
            self._wake_all()
            return
        # A room in a newer format waits for its streams to move to a newer instance.
        with suppress(Unavailable):
            self.accept(self._services.store.rooms.announced(self.room_id, announcement))

    def accept(self, document: Document) -> None:
        if document.version > self._version:
            self._replace(document)

    def view(self, viewer_id: str) -> View | None:
        """None once the room is gone. While the store is away, the last state known."""
        if self._is_stale or self._seconds_to_deadline() <= 0:
            self._is_stale = False
            try:
                self._reload()
            except NotFound:
                self._room = None
                self._wake_all()
            except Unavailable:
                self._is_stale = True
        if self._room is None:
            return None
        self._public = self._public or teams.public_view(self._room)
        return teams.private_view(self._room, self._public, viewer_id)

    def seconds_to_recheck(self) -> float:
        """Seconds until `view` must be called again, even with nothing heard."""
        # With no time left, the deadline's own write is on its way and will wake the streams.
        left = self._seconds_to_deadline()
        return _RETRY_SECONDS if self._is_stale or left <= 0 else left

    def _reload(self) -> None:
        known = self._version
        document = self._services.store.rooms.load(self.room_id)
        # With nothing heard meanwhile, even a lower version is right: Redis was restored.
        if document.version > self._version or known == self._version != document.version:
            self._replace(document)
        rooms.settled(self._services, document)

    def _replace(self, document: Document) -> None:
        self._room, self._version = self._services.store.rooms.value(document), document.version
        self._public = None
        self._wake_all()

    def _seconds_to_deadline(self) -> float:
        deadline = self._room and teams.next_deadline(self._room)
        return deadline - self._services.clock() if deadline else inf

    def _wake_all(self) -> None:
        for stream in self.streams:
            stream.wake()
