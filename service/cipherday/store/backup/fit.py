"""Whether a backup will fit, worked out before anything is deleted."""

from collections import Counter
from collections.abc import Iterable

from cipherday.store.backend import capacity, disk, footprint
from cipherday.store.backend.connection import Connection
from cipherday.store.backup import bulk
from cipherday.store.backup.backup_file import BackupError, Record

# For connections' buffers and loaded scripts, which an empty server has yet to allocate.
_WORKING_BYTES = 500_000


def memory_by_primary(connection: Connection, records: Iterable[Record]) -> Counter[str]:
    sizes = Counter[str]()
    for record in records:
        sizes[connection.primary_of(record.key)] += footprint.of_document(record.key, record.fields)
    return sizes


def require_room(connection: Connection, needed: Counter[str]) -> None:
    """Refuse unless every primary can hold its share, once its present documents are gone."""
    limited = {node: usage for node, usage in capacity.usages(connection).items() if usage.limit}
    tight = any(usage.used + needed[node] > usage.limit for node, usage in limited.items())
    present = bulk.read(connection, bulk.keys(connection)) if tight else ()
    freed = memory_by_primary(connection, present)
    for node, usage in limited.items():
        total = needed[node] + max(usage.used - freed[node], usage.at_start + _WORKING_BYTES)
        if total > usage.limit:
            raise BackupError(
                f"This backup needs about {total / 1e6:,.1f} MB, and {node or 'Redis'} may use "
                f"{usage.limit / 1e6:,.1f} MB. Nothing was changed. Raise its maxmemory."
            )
    folder = connection.settings.embedded_dir
    # The append-only file holds all that is written until it has been rewritten.
    if folder and (problem := disk.shortage(folder, 2 * needed.total())):
        raise BackupError(f"{problem} Nothing was changed.")
