"""Copying every document to a file and back, while players go on playing."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from importlib.metadata import version
from itertools import chain
from typing import BinaryIO, Protocol, TypeVar

from cipherday.limits import HOUR
from cipherday.rules.instants import rfc3339
from cipherday.store.backend import capacity
from cipherday.store.backup import backup_file, bulk
from cipherday.store.backup.backup_file import BackupError, BackupFile, Origin, Record
from cipherday.store.backup.key_set import KeySet
from cipherday.store.migrations import dealt_codes
from cipherday.usecases.operations import repair
from cipherday.usecases.services import Services

T = TypeVar("T")

# After this long, a half-restored store may hold new play that is worth a question.
_RESUME_SECONDS = HOUR


class Progress(Protocol):
    def __call__(self, items: Iterable[T], total: int, label: str) -> Iterator[T]: ...


def unfinished_restore(services: Services) -> str | None:
    """What to tell the operator, if there is one."""
    begun = bulk.unfinished_restore(services.store.connection)
    return begun and (
        f"A restore begun at {rfc3339(begun.started_at)} has not finished. Run it again, or to "
        f"keep the store as it is, delete the key {bulk.RESTORING_KEY}."
    )


def back_up(services: Services, file: BinaryIO, progress: Progress) -> Counter[str]:
    """How many documents of each kind were written."""
    # A nightly backup of half a store must not take the place of the whole one.
    if advice := unfinished_restore(services):
        raise BackupError(advice)
    store, kinds = services.store, Counter[str]()
    origin = Origin(version("cipherday"), time.time())

    def counted(records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            kinds[bulk.kind_of(record.key)] += 1
            yield record

    with closing(KeySet(bulk.keys(store.connection))) as keys:
        # Players last. They list a group or room before they join it, so whoever is in the copy
        # of one is sure to list it, unless they have left since. `repair` sees to those.
        players_last = chain(
            (key for key in keys if bulk.kind_of(key) != store.players.kind),
            (key for key in keys if bulk.kind_of(key) == store.players.kind),
        )
        records = bulk.read(store.connection, progress(players_last, len(keys), "Backing up"))
        backup_file.write(file, origin, counted(records))
    return kinds


class Restore:
    """Making one reads and checks the whole file. Only `run` writes to the store."""

    def __init__(self, services: Services, backup: BackupFile) -> None:
        self._services, self._backup = services, backup
        self._connection = services.store.connection
        # Of the documents that have not expired since.
        self.kinds = Counter[str]()
        self.expired_count = self._bytes = 0
        self._keys = KeySet(self._checked_keys())
        self._require_space()

    def would_lose_data(self) -> bool:
        """Not if all that the store holds is a recent attempt at this same restore."""
        begun = bulk.unfinished_restore(self._connection)
        is_recent = begun and time.time() - begun.started_at < _RESUME_SECONDS
        if begun and is_recent and begun.checksum == self._backup.checksum:
            return False
        return any(bulk.keys(self._connection))

    def run(self, progress: Progress) -> None:
        """Leave the store with the backup's documents and no others."""
        connection, keys = self._connection, self._keys
        bulk.begin_restore(connection, self._backup.checksum)
        # First, to make room. The others are overwritten, so their players stay signed in.
        bulk.delete(connection, (key for key in bulk.keys(connection) if key not in keys))
        total = self.kinds.total() + self.expired_count
        bulk.write(connection, progress(self._backup.records(), total, "Restoring"))
        repair.repair_references(self._services)
        services = self._services
        dealt_codes.recover(services.store, services.settings.secret, services.clock())
        bulk.end_restore(connection)

    def close(self) -> None:
        self._keys.close()

    def _checked_keys(self) -> Iterator[str]:
        known, now = bulk.known_formats(self._services.store), time.time()
        for record in self._backup.records():
            if not record.key.startswith(bulk.PREFIX):
                raise backup_file.damaged()
            kind = bulk.kind_of(record.key)
            if kind in known and bulk.format_of(record) > known[kind]:
                raise BackupError(
                    f"This backup holds a {kind} in a newer format than this release reads. "
                    "Restore it with the newer release."
                )
            if record.expires_at is not None and record.expires_at <= now:
                self.expired_count += 1
                continue
            self.kinds[kind] += 1
            self._bytes += len(record.key) + sum(map(len, record.fields.values()))
            yield record.key

    def _require_space(self) -> None:
        """Only where it cannot fit: what Redis adds to each document depends on the server."""
        _, limit, _ = capacity.fullest(self._connection) or (0, 0, 0)
        if 0 < limit < self._bytes and not self._services.settings.redis_cluster:
            raise BackupError(
                f"This backup needs more than {self._bytes / 1e6:,.1f} MB, and Redis may use "
                f"{limit / 1e6:,.1f} MB. Raise its maxmemory."
            )
