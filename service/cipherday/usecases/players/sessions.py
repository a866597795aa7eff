"""Anonymous players and their tokens."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from cipherday import limits
from cipherday.errors import Unauthenticated
from cipherday.store.players.player import Player, Profile
from cipherday.usecases import allowances
from cipherday.usecases.ids import random_id
from cipherday.usecases.players import merging
from cipherday.usecases.players.caller import Caller, authenticate, session_hash
from cipherday.usecases.players.profiles import describe
from cipherday.usecases.services import Services


def sign_up(services: Services, address: str, timezone: str, name: str | None) -> dict[str, Any]:
    allowances.count_new_player(services, address)
    player_id = random_id(services)

    def create(player: Player) -> None:
        player.document.lifetime = limits.IDLE_PLAYER_LIFETIME
        # To the millisecond, since a merge keeps the older player's id.
        now = round(services.clock(), 3)
        player.profile = Profile(timezone=timezone, name=name, created_at=now)
        if name:
            player.mark_active()

    return open_session(services, services.store.players.blank(player_id), create)


def sign_out(services: Services, caller: Caller) -> Player:
    def drop_session(player: Player) -> None:
        player.sessions = [known for known in player.sessions if known != caller.session_hash]

    return services.store.players.update(caller.player, drop_session)


def sign_out_others(services: Services, caller: Caller) -> None:
    """End every other session, and any transfer code that could open one."""

    def keep_only_ours(player: Player) -> None:
        player.sessions = [known for known in player.sessions if known == caller.session_hash]
        player.profile = replace(player.profile, transfer=None, used_transfers=())

    services.store.players.update(caller.player, keep_only_ours, caller.receipt)


def open_session(
    services: Services, player: Player, change: Callable[[Player], None]
) -> dict[str, Any]:
    secret = services.rng.randbytes(20).hex()

    def with_session(player: Player) -> None:
        change(player)
        player.sessions = [*player.sessions, session_hash(secret)][-limits.SESSIONS_PER_PLAYER :]

    player = services.store.players.update(player, with_session)
    return {"token": f"{player.id}.{secret}", "player": describe(player)}


def token_of(player: Player, token: str) -> str:
    """The same session, under the id of the player that it now opens."""
    return f"{player.id}.{token.partition('.')[2]}"


def rejoin(services: Services, former_token: str, caller: Caller | None) -> dict[str, Any] | None:
    """The session that the store had lost, if it is known again. The caller is merged into it."""
    try:
        player = authenticate(services, former_token).player
    except Unauthenticated:
        return None
    if caller:
        player = merging.merge(services, player.id, caller.player.id)
    return {"token": token_of(player, former_token), "player": describe(player)}
