"""The disk under the embedded store. Redis exits when it cannot append, even for a read's count."""

import logging
import os
import shutil
from contextlib import suppress
from pathlib import Path

# Held in a file, and given up when the disk is full: enough for tens of thousands of requests.
_RESERVE_BYTES = 4_000_000
_NEARLY_NOTHING = 1_000_000

log = logging.getLogger(__name__)


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def shortage(folder: Path, data_bytes: int) -> str | None:
    """What is wrong, if the disk could not take a rewrite of the data with some to spare."""
    free, wanted = free_bytes(folder), data_bytes + 2 * _RESERVE_BYTES
    if free >= wanted:
        return None
    return (
        f"The disk under {folder} has {free / 1e6:,.1f} MB free, and the store needs "
        f"{wanted / 1e6:,.1f} MB. Free some space there."
    )


def tend_reserve(folder: Path) -> None:
    """Hold the reserve while there is room, and hand it to Redis when there is none."""
    reserve, free = folder / "reserve", free_bytes(folder)
    if free < _NEARLY_NOTHING and reserve.exists():
        reserve.unlink()
        log.error("The disk under %s is full, and the store is using its last reserve.", folder)
    elif free > 3 * _RESERVE_BYTES and not reserve.exists():
        with suppress(OSError):
            # Random bytes, which a file system cannot compress or leave out.
            reserve.write_bytes(os.urandom(_RESERVE_BYTES))
