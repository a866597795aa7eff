"""Who is asking. A `Caller` comes only from a session that the store has checked."""

import hashlib
import re
from collections.abc import Sequence

from msgspec import Struct

from cipherday.store.backend.document import Receipt
from cipherday.store.players.player import SESSION_HASH_BYTES, Player, no_session
from cipherday.usecases.services import Services

_TOKEN = re.compile(r"([a-z2-7]{16})\.([0-9a-f]{40})")


class Caller(Struct, frozen=True):
    # As loaded by the session check.
    player: Player
    session_hash: bytes
    # Stands for the request's idempotency key, if it has one.
    receipt: Receipt | None = None

    def with_key(self, idempotency_key: str, request: bytes) -> "Caller":
        """`request` is what the key must keep standing for."""
        key = f"{self.player.id}:{idempotency_key}".encode()
        receipt = Receipt(hashlib.sha256(key).digest()[:8], hashlib.sha256(request).digest()[:4])
        return Caller(self.player, self.session_hash, receipt)


def authenticate(services: Services, token: str | None, extra_fields: Sequence[str] = ()) -> Caller:
    """Check the session and count the request. `extra_fields` share that round trip."""
    parts = _TOKEN.fullmatch(token or "")
    if parts is None:
        raise no_session()
    hashed, rate = session_hash(parts[2]), services.request_rate
    return Caller(services.store.players.authenticate(parts[1], hashed, rate, extra_fields), hashed)


def session_hash(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()[:SESSION_HASH_BYTES]
