"""Anonymous players and their tokens."""

from collections.abc import Callable
from typing import Any

from cipherday import limits
from cipherday.store.players.player import Player, Profile
from cipherday.usecases import allowances
from cipherday.usecases.ids import random_id
from cipherday.usecases.players.caller import Caller, session_hash
from cipherday.usecases.players.profiles import describe
from cipherday.usecases.services import Services


def sign_up(services: Services, address: str, timezone: str, name: str | None) -> dict[str, Any]:
    allowances.count_new_player(services, address)
    player_id = random_id(services)

    def create(player: Player) -> None:
        player.document.lifetime = limits.IDLE_PLAYER_LIFETIME
        player.profile = Profile(timezone=timezone, name=name, created_at=int(services.clock()))

    return open_session(services, services.store.players.blank(player_id), create)


def sign_out(services: Services, caller: Caller) -> Player:
    def drop_session(player: Player) -> None:
        player.sessions = [known for known in player.sessions if known != caller.session_hash]

    return services.store.players.update(caller.player, drop_session)


def open_session(
    services: Services, player: Player, change: Callable[[Player], None]
) -> dict[str, Any]:
    secret = services.rng.randbytes(20).hex()

    def with_session(player: Player) -> None:
        change(player)
        player.sessions = [*player.sessions, session_hash(secret)]

    player = services.store.players.update(player, with_session)
    return {"token": f"{player.id}.{secret}", "player": describe(player)}
