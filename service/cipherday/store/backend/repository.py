"""One kind of document: its keys, its format, and the atomic write behind every change."""

import os
import random
import time
from collections.abc import Callable, Sequence
from functools import cache

from cipherday.errors import Invalid, Unavailable
from cipherday.store.backend import footprint
from cipherday.store.backend.allowance import Allowance
from cipherday.store.backend.capacity import Gauge
from cipherday.store.backend.connection import Connection, Script, ScriptCall, is_read_only
from cipherday.store.backend.document import (
    META_FIELD,
    RECEIPTS_KEPT,
    STAMP,
    Document,
    Receipt,
    require_known_format,
)
from cipherday.store.backend.priority import Priority, current_priority
from cipherday.store.backend.senders import Argument
from cipherday.store.migrations import Upgrade, only_new_defaults

_CONTENTION_SECONDS = 3.0

_LOAD = Script(
    f"return redis.call('HMGET', KEYS[1], '{META_FIELD}', unpack(ARGV))",
    writes=False,
)
_LOAD_WHOLE = Script("return redis.call('HGETALL', KEYS[1])", writes=False)

# ARGV: expected stamp, new meta, lifetime, field to announce, then fields and values.
# An empty value deletes its field.
_COMMIT = Script(f"""
local key = KEYS[1]
local meta = redis.call('HGET', key, '{META_FIELD}') or ''
if string.sub(meta, 1, {STAMP.size}) ~= ARGV[1] then return 0 end
local writes = {{'{META_FIELD}', ARGV[2]}}
for i = 5, #ARGV, 2 do
  if ARGV[i + 1] == '' then
    redis.call('HDEL', key, ARGV[i])
  else
    writes[#writes + 1] = ARGV[i]
    writes[#writes + 1] = ARGV[i + 1]
  end
  if ARGV[i] == ARGV[4] then
    redis.call('PUBLISH', key, string.sub(ARGV[2], 1, {STAMP.size}) .. ARGV[i + 1])
  end
end
redis.call('HSET', key, unpack(writes))
if ARGV[3] ~= '0' then redis.call('EXPIRE', key, ARGV[3]) end
return 1
""")

_RENEW = Script("return redis.call('EXPIRE', KEYS[1], ARGV[1])", even_if_full=True)
# ARGV: a field whose presence prevents it, then the fields to give back.
_DELETE = Script(
    f"""
local last = redis.call('HMGET', KEYS[1], '{META_FIELD}', unpack(ARGV, 2))
if not redis.call('HGET', KEYS[1], ARGV[1]) then redis.call('DEL', KEYS[1]) end
return last
""",
    even_if_full=True,
)


# One of each for all the repositories on a connection.
_gauge_of, _allowance_of = cache(Gauge), cache(Allowance)


class Repository:
    """The format is 1, and one more for each of `upgrades`, which run in order on load."""

    # The field to publish on the document's key whenever it changes.
    announced_field = ""

    def __init__(
        self,
        connection: Connection,
        clock: Callable[[], float],
        kind: str,
        upgrades: Sequence[Upgrade] = (),
    ) -> None:
        self.kind = kind
        self.format = 1 + len(upgrades)
        self._connection = connection
        self._clock = clock
        self._upgrades = upgrades

    def key(self, item_id: str) -> str:
        return f"cd:{self.kind}:{{{item_id}}}"

    def _load(self, item_id: str, fields: Sequence[str]) -> Document:
        reply = self._connection.run(ScriptCall(_LOAD, (self.key(item_id),), fields))
        return self._document(item_id, fields, reply)

    def _load_all(self, item_ids: Sequence[str], fields: Sequence[str]) -> list[Document]:
        calls = [ScriptCall(_LOAD, (self.key(item_id),), fields) for item_id in item_ids]
        replies = zip(item_ids, self._connection.run_all(calls), strict=True)
        return [self._document(item_id, fields, reply) for item_id, reply in replies]

    def _document(
        self, item_id: str, fields: Sequence[str], reply: Sequence[bytes | None]
    ) -> Document:
        """The document in the present format, from a reply of the meta field and `fields`."""
        document = Document(item_id, reply[0], dict(zip(fields, reply[1:], strict=True)))
        if document.format == self.format or not document.exists:
            return document
        require_known_format(document.format, self.format)
        if set(self._upgrades[document.format - 1 :]) == {only_new_defaults}:
            return document
        return self._upgraded(self._whole(document))

    def _load_whole(self, document: Document) -> Document:
        whole = self._upgraded(self._whole(document))
        whole.is_whole = True
        return whole

    def _whole(self, document: Document) -> Document:
        """The document with every field, as stored. An upgrade needs them all."""
        reply = self._connection.run(ScriptCall(_LOAD_WHOLE, (self.key(document.id),)))
        stored = dict(zip(map(bytes.decode, reply[::2]), reply[1::2], strict=True))
        meta = stored.pop(META_FIELD, None)
        whole = Document(document.id, meta, dict.fromkeys(document.values) | stored)
        require_known_format(whole.format, self.format)
        return whole

    def _upgraded(self, document: Document) -> Document:
        """Upgrade a document in memory, so that reading needs no write. A commit saves it."""
        old = {field: value for field, value in document.values.items() if value}
        new = dict(old)
        for upgrade in self._upgrades[document.format - 1 :] if old else ():
            new = upgrade(new)
        for field in old.keys() - new.keys():
            del document[field]
        for field, value in new.items():
            document[field] = value
        return document

    def _transact(
        self, document: Document, change: Callable[[Document], None], receipt: Receipt | None
    ) -> Document:
        """Apply `change` exactly once, and return the document as it then stands.

        After a conflict, `change` runs again on a fresh copy. `receipt` stands for the client's
        idempotency key.
        """
        fields, is_whole = tuple(document.values), document.is_whole
        # Without a key a receipt is still needed: the commit may land and its reply be lost.
        ours = receipt or Receipt(os.urandom(8), b"\0\0\0\0")
        give_up_at = time.monotonic() + _CONTENTION_SECONDS
        conflicts = paid = 0
        while not _is_applied(document, ours):
            was_read_only = is_read_only.set(True)
            try:
                change(document)
            finally:
                is_read_only.reset(was_read_only)
            if not document.changes and not (receipt and document.exists):
                break
            meta = document.next_meta(ours, self._clock(), self.format)
            paid = self._pay(document, meta, paid)
            if self._commit(document, meta):
                return Document(document.id, meta, document.values)
            conflicts += 1
            time.sleep(random.uniform(0, 0.001 * min(conflicts, 10) ** 2))
            tried = document.version
            document = self._load_whole(document) if is_whole else self._load(document.id, fields)
            # So many writes in between could have pushed our own receipt out.
            unprovable = document.version - tried > RECEIPTS_KEPT
            if (unprovable or time.monotonic() > give_up_at) and not _is_applied(document, ours):
                raise Unavailable(
                    "too_busy",
                    "Too many changes are arriving here at once. Send the request again.",
                    retry_after=1,
                )
        return document

    def _pay(self, document: Document, meta: bytes, paid: int) -> int:
        """Make sure of room for a commit, and give what it has cost over all its attempts."""
        priority = current_priority.get()
        if priority is Priority.ORDINARY:
            _gauge_of(self._connection).require_space()
        # What makes a document smaller is never refused, whatever its receipt adds.
        if document.growth < 0:
            return paid
        size = document.growth + footprint.of_field(META_FIELD, meta)
        size -= footprint.of_field(META_FIELD, document.meta)
        size += 0 if document.exists else footprint.of_empty_document(self.key(document.id))
        _allowance_of(self._connection, self._clock).charge(size - paid, min(priority.value, 1))
        return max(size, paid)

    def _commit(self, document: Document, meta: bytes) -> bool:
        args: list[Argument] = [document.stamp, meta, document.lifetime, self.announced_field]
        for field, value in document.changes.items():
            args += (field, value or b"")
        return bool(self._connection.run(ScriptCall(_COMMIT, (self.key(document.id),), args)))

    def _renew(self, item_id: str, lifetime: int) -> None:
        self._connection.run(ScriptCall(_RENEW, (self.key(item_id),), (lifetime,)))

    def _delete(self, document: Document, unless: str = "") -> Document:
        """Delete a document, and give its loaded fields as they stood at the end."""
        fields = tuple(document.values)
        meta, *values = self._connection.run(
            ScriptCall(_DELETE, (self.key(document.id),), (unless, *fields))
        )
        last = Document(document.id, meta, dict(zip(fields, values, strict=True)))
        return self._upgraded(last) if last.exists else document


def _is_applied(document: Document, receipt: Receipt) -> bool:
    stored = document.find_receipt(receipt.key)
    if stored and stored != receipt:
        raise Invalid(
            "idempotency_key_reused",
            "This Idempotency-Key was used for another request. Use a new key for each move.",
        )
    return stored is not None
