"""Anonymous players, their tokens, and moving a player to another device."""

import hashlib
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from cipherday import limits
from cipherday.errors import Invalid
from cipherday.play import spoken_codes
from cipherday.play.caller import Caller, session_hash
from cipherday.play.ids import random_id
from cipherday.play.profiles import describe
from cipherday.play.services import Services
from cipherday.rules.instants import rfc3339
from cipherday.store import counters
from cipherday.store.player import (
    Player,
    Profile,
    Transfer,
)

_TRANSFER_GROUPS = (slice(0, 4), slice(4, 8), slice(8, 12))


def sign_up(services: Services, address: str, timezone: str, name: str | None) -> dict[str, Any]:
    rate = limits.Rate("new sessions", services.settings.signup_limit, limits.HOUR)
    counters.spend(services.store.connection, rate, address)
    player_id = random_id(services)

    def create(player: Player) -> None:
        player.document.lifetime = limits.IDLE_PLAYER_LIFETIME
        player.profile = Profile(timezone=timezone, name=name, created_at=int(services.clock()))

    return _open_session(services, services.store.players.blank(player_id), create)


def sign_out(services: Services, caller: Caller) -> None:
    def drop_session(player: Player) -> None:
        player.sessions = [known for known in player.sessions if known != caller.session_hash]

    services.store.players.update(caller.player, drop_session)


def offer_transfer(services: Services, caller: Caller) -> dict[str, str]:
    """A new code, which replaces any earlier one."""
    player = caller.player
    counters.spend(services.store.connection, limits.TRANSFER_CODES, player.id)
    code = spoken_codes.draw(services.rng, _TRANSFER_GROUPS[-1].stop)
    transfer = Transfer(_code_hash(code), int(services.clock()) + limits.TRANSFER_LIFETIME)

    def offer(player: Player) -> None:
        player.profile = replace(player.profile, transfer=transfer)

    services.store.transfers.add(transfer.code_hash, player.id)
    services.store.players.update(player, offer)
    return {
        "transfer_code": "-".join(code[group] for group in _TRANSFER_GROUPS),
        "expires_at": rfc3339(transfer.expires_at),
    }


def accept_transfer(services: Services, address: str, typed: str) -> dict[str, Any]:
    def redeem(code: str) -> dict[str, Any]:
        code_hash = _code_hash(code)
        player_id = services.store.transfers.get(code_hash)
        if player_id is None:
            raise _unknown_transfer()

        def use_up(player: Player) -> None:
            offer = player.profile.transfer if player.exists else None
            if offer is None or offer.code_hash != code_hash or offer.expires_at < services.clock():
                raise _unknown_transfer()
            player.profile = replace(player.profile, transfer=None)

        return _open_session(services, services.store.players.load(player_id), use_up)

    return spoken_codes.look_up(services, typed, limits.WRONG_TRANSFER_CODES, address, redeem)


def _open_session(
    services: Services, player: Player, change: Callable[[Player], None]
) -> dict[str, Any]:
    secret = services.rng.randbytes(20).hex()

    def with_session(player: Player) -> None:
        change(player)
        player.sessions = [*player.sessions, session_hash(secret)]

    player = services.store.players.update(player, with_session)
    return {"token": f"{player.id}.{secret}", "player": describe(player)}


def _unknown_transfer() -> Invalid:
    return Invalid(
        "unknown_transfer_code",
        "This transfer code is wrong, used or expired. Make a new one on the other device.",
        pointer="/transfer_code",
    )


def _code_hash(code: str) -> str:
    return hashlib.sha256(code.encode()).digest()[:16].hex()
