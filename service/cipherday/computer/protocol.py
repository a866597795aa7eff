"""What passes between the workers and the thinking process, through a private folder.

A connection to its socket carries one `Question` and the answer, each as a line of JSON.
"""

from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

Status = Literal["standby", "loading", "ready", "basic"]

SOCKET = "socket"
LOCK = "lock"
_STATUS = "status"


class Task(Struct, frozen=True):
    view: dict[str, Any]
    action: str
    level: str
    seed: int


class Question(Struct, frozen=True):
    language: str
    # Without one, the process only gets ready.
    task: Task | None = None


def read_status(folder: Path) -> str:
    try:
        return (folder / _STATUS).read_text()
    except FileNotFoundError:
        return "standby"


def write_status(folder: Path, status: Status) -> None:
    unfinished = folder / f"{_STATUS}.new"
    unfinished.write_text(status)
    unfinished.replace(folder / _STATUS)
