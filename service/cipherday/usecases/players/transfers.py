"""Bringing a player to another device with a short code."""

import hashlib
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from cipherday import limits
from cipherday.errors import Invalid, Unauthenticated, Unavailable
from cipherday.rules.instants import rfc3339
from cipherday.rules.text import plain_code
from cipherday.store import counters
from cipherday.store.players.player import Player, Transfer
from cipherday.usecases import allowances, short_codes
from cipherday.usecases.groups import groups
from cipherday.usecases.players import sessions
from cipherday.usecases.players.caller import Caller
from cipherday.usecases.players.people import person
from cipherday.usecases.services import Services

_CODE_GROUPS = (slice(0, 4), slice(4, 8), slice(8, 12))


def offer(services: Services, caller: Caller) -> dict[str, str]:
    """A new code, which replaces any earlier one."""
    player = caller.player
    counters.spend(services.store.connection, limits.TRANSFER_CODES, player.id)
    code = short_codes.draw(services.rng, _CODE_GROUPS[-1].stop)
    transfer = Transfer(_code_hash(code), int(services.clock()) + limits.TRANSFER_LIFETIME)

    def note(player: Player) -> None:
        player.profile = replace(player.profile, transfer=transfer)

    services.store.transfers.add(transfer.code_hash, player.id)
    services.store.players.update(player, note)
    return {
        "transfer_code": "-".join(code[group] for group in _CODE_GROUPS),
        "expires_at": rfc3339(transfer.expires_at),
    }


def preview(services: Services, address: str, typed: str, caller: Caller | None) -> dict[str, Any]:
    """Whose code it is, and whom it would replace on the caller's device. It stays good."""
    arriving = _look_up(services, address, typed)
    viewer_id, replaces = caller.player.id if caller else "", None
    if caller and viewer_id != arriving.id and caller.player.is_active:
        is_only_session = caller.player.sessions == [caller.session_hash]
        replaces = person(caller.player, viewer_id) | {"is_only_session": is_only_session}
    return {"player": person(arriving, viewer_id), "replaces": replaces}


def accept(services: Services, address: str, typed: str, replaced: Caller | None) -> dict[str, Any]:
    def use_up(player: Player) -> None:
        _require_offer(services, player, plain_code(typed))
        player.profile = replace(player.profile, transfer=None)

    session = sessions.open_session(services, _look_up(services, address, typed), use_up)
    if replaced:
        # The code is used up by now, so the new session must get out.
        with suppress(Unavailable, Unauthenticated):
            _retire(services, replaced)
    return session


def _retire(services: Services, caller: Caller) -> None:
    """End the session. A player whom nobody can reach any more would haunt their boards."""
    player = sessions.sign_out(services, caller)
    if not player.sessions and not _live_offer(services, player):
        groups.leave_all(services, player)


def _look_up(services: Services, address: str, typed: str) -> Player:
    allowances.count_call_without_session(services, address)
    return short_codes.look_up(
        services, typed, limits.WRONG_TRANSFER_CODES, address, lambda code: _owner(services, code)
    )


def _owner(services: Services, code: str) -> Player:
    player_id = services.store.transfers.get(_code_hash(code))
    if player_id is None:
        raise _unknown_code()
    player = services.store.players.load(player_id)
    _require_offer(services, player, code)
    return player


def _require_offer(services: Services, player: Player, code: str) -> None:
    offered = _live_offer(services, player)
    if offered is None or offered.code_hash != _code_hash(code):
        raise _unknown_code()


def _live_offer(services: Services, player: Player) -> Transfer | None:
    offered = player.profile.transfer if player.exists else None
    return offered if offered and offered.expires_at >= services.clock() else None


def _unknown_code() -> Invalid:
    return Invalid(
        "unknown_transfer_code",
        "This transfer code is wrong, used or expired. Make a new one on the other device.",
        pointer="/transfer_code",
    )


def _code_hash(code: str) -> str:
    return hashlib.sha256(code.encode()).digest()[:16].hex()
