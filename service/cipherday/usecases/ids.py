"""Ids for new players, games, challenges, groups and rooms."""

import base64
import hmac

from cipherday.usecases.players.caller import Caller
from cipherday.usecases.server_secret import server_secret
from cipherday.usecases.services import Services

_ID_BYTES = 10


def random_id(services: Services) -> str:
    return _as_id(services.rng.randbytes(_ID_BYTES))


def id_for(services: Services, caller: Caller) -> str:
    """The id of what this request creates: the same again for a repeat of its key."""
    if caller.receipt is None:
        return random_id(services)
    request = b"id:" + caller.token_id.encode() + caller.receipt.key + caller.receipt.fingerprint
    return _as_id(hmac.digest(server_secret(services), request, "sha256")[:_ID_BYTES])


def _as_id(raw: bytes) -> str:
    return base64.b32encode(raw).decode().lower()
