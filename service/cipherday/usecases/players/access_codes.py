"""Transfer codes and recovery keys: two secrets that lead to a player, stored only as hashes."""

import hashlib
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from cipherday import limits
from cipherday.errors import Unavailable
from cipherday.rules.instants import rfc3339
from cipherday.store import counters
from cipherday.store.backend.document import RECEIPT_LIFETIME
from cipherday.store.players.player import Player, Transfer, UsedTransfer
from cipherday.usecases import short_codes
from cipherday.usecases.players import merging
from cipherday.usecases.services import Services

# As (groups, characters in each). A key has 108 bits.
_TRANSFER_SHAPE, _KEY_SHAPE = (3, 4), (5, 5)
_USED_CODES_KEPT = 5


def new_transfer_code(services: Services, player: Player) -> dict[str, Any]:
    """A code that is good once, and replaces any earlier one."""
    counters.spend(services.store.connection, limits.TRANSFER_CODES, player.id)
    code = _draw(services, *_TRANSFER_SHAPE)
    transfer = Transfer(hash_of(code), int(services.clock()) + limits.TRANSFER_LIFETIME)

    def note(player: Player) -> None:
        player.profile = replace(player.profile, transfer=transfer)

    services.store.transfers.add(transfer.code_hash, player.id)
    services.store.players.update(player, note)
    return {"transfer_code": code, "expires_at": rfc3339(transfer.expires_at)}


def new_recovery_key(services: Services, player: Player) -> dict[str, Any]:
    """A key that lasts as long as its player, and replaces any earlier ones."""
    counters.spend(services.store.connection, limits.RECOVERY_KEYS, player.id)
    key, now = _draw(services, *_KEY_SHAPE), int(services.clock())
    earlier: set[str] = set()

    def note(player: Player) -> None:
        earlier.update(player.profile.recovery_keys)
        player.profile = replace(player.profile, recovery_keys=(hash_of(key),))
        if not player.profile.absorbed:
            player.profile = replace(player.profile, aliases_renewed_at=now)
        player.mark_active()

    services.store.recovery_keys.add(hash_of(key), player.id)
    services.store.players.update(player, note)
    # The earlier keys are void by now, so the new one must get out.
    with suppress(Unavailable):
        for key_hash in earlier:
            services.store.recovery_keys.delete(key_hash)
    return {"recovery_key": key}


def owner(services: Services, code: str, idempotency_key: str | None) -> Player | None:
    """The player whom this code or key opens now."""
    is_key = len(code) == _KEY_SHAPE[0] * _KEY_SHAPE[1]
    index = services.store.recovery_keys if is_key else services.store.transfers
    player_id = index.get(hash_of(code))
    player = merging.find(services, player_id) if player_id else None
    return (
        player
        if player and player.exists and opens(services, player, code, idempotency_key)
        else None
    )


def opens(services: Services, player: Player, code: str, idempotency_key: str | None) -> bool:
    profile, now = player.profile, services.clock()
    repeated = idempotency_key and hash_of(f"{code}:{idempotency_key}")
    transfers = [
        profile.transfer,
        *(t for t in profile.used_transfers if t.idempotency_hash == repeated),
    ]
    live = [each.code_hash for each in transfers if each and each.expires_at >= now]
    return hash_of(code) in (*profile.recovery_keys, *live)


def spend(services: Services, player: Player, code: str, idempotency_key: str | None) -> None:
    """Use up the player's transfer code, if this is it. A key stays good."""
    profile, now = player.profile, int(services.clock())
    if profile.transfer is None or profile.transfer.code_hash != hash_of(code):
        return
    used = [each for each in profile.used_transfers if each.expires_at >= now]
    if idempotency_key:
        repeated = hash_of(f"{code}:{idempotency_key}")
        used.append(UsedTransfer(hash_of(code), now + RECEIPT_LIFETIME, repeated))
    player.profile = replace(profile, transfer=None, used_transfers=tuple(used[-_USED_CODES_KEPT:]))


def hash_of(code: str) -> str:
    return hashlib.sha256(code.replace("-", "").encode()).digest()[:16].hex()


def _draw(services: Services, groups: int, length: int) -> str:
    return "-".join(short_codes.draw(services.rng, length) for _ in range(groups))
