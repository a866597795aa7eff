"""Making the moves that computers owe.

There is no queue. A room's state says what is owed, so any worker that meets the room can make
the move, and the atomic update lets only the first one through.
"""

import logging
import threading
import time
from collections.abc import Callable
from random import Random
from typing import Any

from cipherday import limits, metrics
from cipherday.computer.client import ThinkerClient
from cipherday.computer.protocol import Question, Task
from cipherday.errors import LimitReached, Unavailable
from cipherday.rules import teams
from cipherday.rules.teams import Room
from cipherday.rules.teams.lobby.computers import ComputerTask
from cipherday.settings import Settings
from cipherday.store import counters
from cipherday.store.store import Store
from cipherday.usecases.rooms.timed_rooms import TimedRooms

# How long a worker that only saw a room leaves the move to the one that changed it.
_STANDBY_SECONDS = 1.0
_RETRY_AFTER_SECONDS = (0.1, 1, 3)

log = logging.getLogger(__name__)


class Computers:
    """One worker's driver. No method waits for a move."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        rooms: TimedRooms,
        clock: Callable[[], float],
        rng: Random,
    ) -> None:
        self._is_on = settings.computer_players and settings.team_game
        self._store = store
        self._rooms = rooms
        self._clock = clock
        self._rng = rng
        self._thinker = ThinkerClient(settings.computer_model, settings.run_dir)
        # For each room being driven, whether it has changed here since it was last loaded.
        self._changed: dict[str, threading.Event] = {}
        self._lock = threading.Lock()

    def status(self) -> str:
        return self._thinker.status() if self._is_on else "off"

    def on_write(self, room: Room) -> None:
        """This worker has written the room."""
        if self._is_on and (teams.computer_tasks(room) or self._should_warm_up(room)):
            self._drive(room.id, at_once=True)

    def on_read(self, room: Room) -> None:
        """This worker has read or heard the room, and steps in if its writer has died."""
        if self._is_on and teams.computer_tasks(room):
            self._drive(room.id, at_once=False)

    def _should_warm_up(self, room: Room) -> bool:
        return any(member.is_computer for member in room.members) and self.status() == "standby"

    def _drive(self, room_id: str, *, at_once: bool) -> None:
        with self._lock:
            changed = self._changed.get(room_id)
            is_new = changed is None
            if changed is None:
                # A room that is left out gets its turn when it is next read or refreshed.
                if len(self._changed) >= limits.COMPUTER_ROOMS_PER_WORKER:
                    return
                changed = self._changed[room_id] = threading.Event()
            if at_once:
                changed.set()
        if is_new:
            threading.Thread(target=self._run, args=(room_id, changed), daemon=True).start()

    def _run(self, room_id: str, changed: threading.Event) -> None:
        changed.wait(_STANDBY_SECONDS)
        while True:
            changed.clear()
            try:
                self._play_with_retries(room_id)
            except LimitReached:
                pass
            except Exception:
                log.exception("A computer's move failed. It is tried again when the room is read.")
            with self._lock:
                if not changed.is_set():
                    del self._changed[room_id]
                    return

    def _play_with_retries(self, room_id: str) -> None:
        for seconds in _RETRY_AFTER_SECONDS:
            try:
                return self._play(room_id)
            except (OSError, Unavailable):
                time.sleep(seconds)
        return self._play(room_id)

    def _play(self, room_id: str) -> None:
        """Move until a person is awaited."""
        room = self._rooms.get(room_id)
        if room and self._should_warm_up(room):
            self._thinker.ask(Question(room.settings.language))
        while room and (tasks := teams.computer_tasks(room)):
            room = self._move(room, tasks[0])

    def _move(self, room: Room, task: ComputerTask) -> Room | None:
        counters.spend(self._store.connection, limits.COMPUTER_MOVES, room.host_id or room.id)
        answer = self._thinker.ask(question_for(room, task, self._rng))
        was_owed = False

        def move(fresh: Room) -> Room:
            nonlocal was_owed
            moved = apply_move(fresh, task, answer, self._clock(), self._rng)
            was_owed = moved is not fresh
            return moved

        after = self._rooms.change(room.id, move)
        if was_owed:
            metrics.COMPUTER_MOVES.labels(task.action).inc()
        return after


def question_for(room: Room, task: ComputerTask, rng: Random) -> Question:
    """All that a computer is told: the view that a person in its seat would get."""
    view = teams.view(room, task.player_id)
    return Question(
        room.settings.language, Task(view, task.action, task.level, rng.getrandbits(63))
    )


def apply_move(room: Room, task: ComputerTask, answer: list[Any], now: float, rng: Random) -> Room:
    """Through the same rules as a person's move, and only while it is still owed."""
    if task not in teams.computer_tasks(room):
        return room
    if task.action == "clues":
        return teams.send_clues(room, task.player_id, task.round, answer, now)
    if task.action == "keywords":
        return teams.guess_keywords(room, task.player_id, answer)
    assert task.target
    return teams.guess(room, task.player_id, task.round, task.target, answer, rng)
