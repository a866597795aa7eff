"""A set of keys in a temporary file, so that a store of any size is copied in the same memory."""

import sqlite3
from collections.abc import Iterable, Iterator


class KeySet:
    def __init__(self, keys: Iterable[str]) -> None:
        # With no name, SQLite uses a private file that goes when it is closed.
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE keys (key TEXT PRIMARY KEY) WITHOUT ROWID")
        self._database.executemany("INSERT OR IGNORE INTO keys VALUES (?)", zip(keys))

    def __len__(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM keys").fetchone()[0])

    def __iter__(self) -> Iterator[str]:
        return (key for (key,) in self._database.execute("SELECT key FROM keys"))

    def __contains__(self, key: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM keys WHERE key = ?", [key]).fetchone())

    def close(self) -> None:
        self._database.close()
