"""A real Redis of the service's own, for when REDIS_URL is not set.

Two file locks keep a folder to one service and one server. The server inherits its lock, so
after a hard kill the next start can tell whether that server is still there, and reuse it.
The service and the operator's commands share a third lock, and the last to leave stops the server.
"""

import fcntl
import hashlib
import logging
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from cipherday.store.backend import disk
from cipherday.store.backend.server_programs import EmbeddedStoreError, find_server

# Long enough for the workers of a killed service to notice and leave.
_HANDOVER_SECONDS = 5
_START_SECONDS = 120
_SECONDS_BETWEEN_PURGES = 15
# The shortest limit on the path of a unix socket is macOS's 104 bytes.
_MAX_SOCKET_PATH = 100
_CHOOSE_ANOTHER_FOLDER = "Set CIPHERDAY_DATA_DIR to a folder that you can write to."


log = logging.getLogger(__name__)


class EmbeddedStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().resolve()
        self._service_lock: IO[bytes] | None = None
        self._users_lock: IO[bytes] | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._socket = self.folder / "redis.sock"
        self._purge_at = 0.0
        # Redis's count of deletions at the last purge. A killed server may have left some.
        self._deletions_purged: list[bytes] | None = None

    @property
    def url(self) -> str:
        return f"unix://{quote(str(self._socket))}"

    @property
    def exists(self) -> bool:
        return (self.folder / "redis.lock").exists()

    def require_startable(self) -> None:
        """Whether a first start could work, found without making anything."""
        find_server()
        nearest = next(path for path in (self.folder, *self.folder.parents) if path.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            raise EmbeddedStoreError(f"Cannot write to {nearest}. {_CHOOSE_ANOTHER_FOLDER}")

    def start(self) -> None:
        """Start the server for the service, which may run only once on a folder."""
        lock = self._open_lock("service.lock")
        if not _wait_for(lambda: _try_lock(lock), _HANDOVER_SECONDS):
            lock.close()
            raise EmbeddedStoreError(
                f"Another Cipherday is using {self.folder}. "
                "Stop it, or set CIPHERDAY_DATA_DIR to another folder."
            )
        self._service_lock = lock
        disk.tend_reserve(self.folder)
        self._use()

    def attach(self) -> None:
        """Let a command use the service's server, or start one if the service is not running."""
        if self.exists and (owner := (self.folder / "redis.lock").stat().st_uid) != os.geteuid():
            # Even root must not go on, as the service could not write to the files that it left.
            raise EmbeddedStoreError(
                f"{self.folder} belongs to user {owner}. Run this command as that user."
            )
        self._use()

    def revive(self) -> bool:
        """Start the server unless it is running, and say whether it had to be started."""
        with (self.folder / "redis.lock").open("ab") as lock:
            if not _try_lock(lock):
                return False
            with (self.folder / "redis.log").open("ab") as output:
                self._process = subprocess.Popen(
                    [self._server(), *self._options()],
                    cwd=self.folder,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=(lock.fileno(),),
                    # Ctrl-C must reach the service only, which stops the server last.
                    start_new_session=True,
                )
        return True

    def tend(self) -> None:
        """Look after the disk, the server and its files. The service calls this every second."""
        disk.tend_reserve(self.folder)
        if self.revive():
            free = disk.free_bytes(self.folder) / 1e6
            log.error(
                "The embedded store died and was restarted. Its disk has %.1f MB free, and "
                "%s says more.",
                free,
                self.folder / "redis.log",
            )
        elif time.monotonic() >= self._purge_at:
            self._purge_at = time.monotonic() + _SECONDS_BETWEEN_PURGES
            self._purge_deleted_data()

    def stop(self) -> None:
        """Leave, and stop the server unless the service or a command still uses it."""
        if self._users_lock is None:
            return
        with self._users_lock, self._service_lock or nullcontext():
            # Unlocked, not just closed, since forked workers hold copies.
            for lock in filter(None, (self._service_lock, self._users_lock)):
                fcntl.flock(lock, fcntl.LOCK_UN)
            if _try_lock(self._users_lock):
                self._shut_down()
                fcntl.flock(self._users_lock, fcntl.LOCK_UN)
        self._service_lock = self._users_lock = self._process = None

    def _open_lock(self, name: str) -> IO[bytes]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._socket = _socket_path(self.folder)
            return (self.folder / name).open("ab")
        except OSError as error:
            raise EmbeddedStoreError(
                f"Cannot write to {error.filename}: {error.strerror}. {_CHOOSE_ANOTHER_FOLDER}"
            ) from error

    def _use(self) -> None:
        self._users_lock = self._open_lock("users.lock")
        # This waits only while the last user is stopping the server.
        fcntl.flock(self._users_lock, fcntl.LOCK_SH)
        if not _wait_for(self._is_ready, _START_SECONDS):
            raise self._start_failure()

    def _purge_deleted_data(self) -> None:
        """Rewrite the append-only file, which holds what was deleted until then."""
        info = self._ask(b"INFO memory commandstats")
        deletions = re.findall(rb"cmdstat_h?del:calls=\d+", info)
        used = re.search(rb"used_memory:(\d+)", info)
        has_room = used and disk.free_bytes(self.folder) > int(used[1])
        is_due = has_room and deletions != self._deletions_purged
        if is_due and self._ask(b"BGREWRITEAOF").startswith(b"+"):
            self._deletions_purged = deletions

    def _is_rewriting(self) -> bool:
        return bool(
            re.search(rb"aof_rewrite_(in_progress|scheduled):1", self._ask(b"INFO persistence"))
        )

    def _shut_down(self) -> None:
        # A rewrite under way may have begun before the last deletion.
        _wait_for(lambda: not self._is_rewriting(), _HANDOVER_SECONDS)
        self._deletions_purged = self._deletions_purged or []
        self._purge_deleted_data()
        _wait_for(lambda: not self._is_rewriting(), _HANDOVER_SECONDS)
        with (self.folder / "redis.lock").open("ab") as lock:

            def has_stopped() -> bool:
                # Asked again and again: a server that is just starting does not listen yet.
                self._ask(b"SHUTDOWN")
                return _try_lock(lock)

            if _wait_for(has_stopped, _HANDOVER_SECONDS) and self._process:
                self._process.wait()

    def _server(self) -> str:
        """The kind that wrote this folder, since Redis cannot read what Valkey writes."""
        note = self.folder / "server-kind"
        kind, path = find_server(note.read_text().strip() if note.exists() else None)
        if not note.exists():
            note.write_text(kind)
        return path

    def _options(self) -> list[str]:
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "save": "",
            "appendonly": "yes",
            # Under "everysec", a slow disk lets Redis answer before the move is written.
            "appendfsync": "always",
            # At the default of 64 MB, a small store would waste much of a small disk.
            "auto-aof-rewrite-min-size": "4mb",
        }
        return [word for name, value in options.items() for word in (f"--{name}", value)]

    def _is_ready(self) -> bool:
        if self._process is None:
            self.revive()
        elif self._process.poll() is not None:
            raise self._start_failure()
        return self._ask(b"PING").startswith(b"+PONG")

    def _start_failure(self) -> EmbeddedStoreError:
        file = self.folder / "redis.log"
        last_lines = "\n".join(file.read_text(errors="replace").splitlines()[-5:])
        return EmbeddedStoreError(f"The embedded store did not start. {file} ends:\n{last_lines}")

    def _ask(self, command: bytes) -> bytes:
        # A bare socket, because the master process must not import redis before gevent patches.
        with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(_HANDOVER_SECONDS)
            connection.connect(str(self._socket))
            connection.sendall(command + b"\r\n")
            return connection.recv(1 << 16)
        return b""


def _socket_path(folder: Path) -> Path:
    path = folder / "redis.sock"
    if len(bytes(path)) <= _MAX_SOCKET_PATH:
        return path
    digest = hashlib.sha256(bytes(folder)).hexdigest()[:16]
    short = Path(tempfile.gettempdir(), f"cipherday-{digest}")
    short.mkdir(mode=0o700, exist_ok=True)
    if short.lstat().st_uid != os.getuid():
        raise EmbeddedStoreError(f"{short} is another user's. Use a shorter CIPHERDAY_DATA_DIR.")
    return short / "redis.sock"


def _try_lock(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _wait_for(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True
