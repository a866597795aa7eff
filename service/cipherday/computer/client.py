"""A worker's way to the thinking process, which it starts if none is running."""

import fcntl
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import json

from cipherday.computer import protocol

_ANSWER_SECONDS = 30
# Below the workers, so that thinking takes little of the CPU that requests want.
_NICENESS = 5
_WITHHELD_VARIABLES = ("REDIS_URL", "CIPHERDAY_")
# One core; and a fixed threshold, so that glibc hands back the large blocks that loading frees.
_THRIFT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_MMAP_THRESHOLD_": "65536", "MALLOC_ARENA_MAX": "1"}


class ThinkerClient:
    """Workers given one `shared_folder` share one process, which ends with their master."""

    def __init__(self, model: Path | str | None, shared_folder: Path | None) -> None:
        self._model = model
        self._shared_folder = shared_folder
        self._owner_pid = os.getppid() if shared_folder else os.getpid()
        self._process: subprocess.Popen[bytes] | None = None

    def status(self) -> str:
        return protocol.read_status(self._folder)

    def ask(self, question: protocol.Question) -> list[Any]:
        """Raises OSError if no answer comes."""
        self._start_unless_running()
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(_ANSWER_SECONDS)
            connection.connect(str(self._folder / protocol.SOCKET))
            connection.sendall(json.encode(question) + b"\n")
            with connection.makefile("rb") as replies:
                answer = replies.readline()
        if not answer.endswith(b"\n"):
            raise ConnectionError("The thinking process gave no answer.")
        return json.decode(answer, type=list[Any])

    @cached_property
    def _folder(self) -> Path:
        if self._shared_folder:
            return self._shared_folder
        self._own_folder = tempfile.TemporaryDirectory(prefix="cipherday-")
        return Path(self._own_folder.name)

    def _start_unless_running(self) -> None:
        """The process inherits the lock, so it is free exactly when there is none."""
        with (self._folder / protocol.LOCK).open("ab") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return
            # Listening from now on lets questions queue while the process starts.
            with socket.socket(socket.AF_UNIX) as listener:
                (self._folder / protocol.SOCKET).unlink(missing_ok=True)
                listener.bind(str(self._folder / protocol.SOCKET))
                listener.listen(socket.SOMAXCONN)
                protocol.write_status(self._folder, "loading" if self._model else "basic")
                self._start(listener.fileno(), lock.fileno())

    def _start(self, listener: int, lock: int) -> None:
        arguments = [self._folder, listener, self._owner_pid, self._model or ""]
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(_WITHHELD_VARIABLES)
        }
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "cipherday.computer.thinker", *map(str, arguments)],
            env=environment | _THRIFT,
            stdin=subprocess.DEVNULL,
            pass_fds=(listener, lock),
            # Its own group is spared a Ctrl-C, so it finishes the moves of a stopping service.
            process_group=0,
        )
        with suppress(OSError):
            niceness = os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS
            os.setpriority(os.PRIO_PROCESS, self._process.pid, niceness)
