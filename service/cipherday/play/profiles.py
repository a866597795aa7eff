"""A player's name and date, as their profile gives them."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from cipherday.play import long_work
from cipherday.play.services import Services
from cipherday.play.zones import zone
from cipherday.rules.daily.days import local_date
from cipherday.store.player import PROFILE, Player

_PLAYERS_PER_LOAD = 50


def describe(player: Player) -> dict[str, Any]:
    profile = player.profile
    return {
        "id": player.id,
        "name": display_name(player),
        "has_name": profile.name is not None,
        "timezone": profile.timezone,
        "timezone_chosen": profile.timezone_chosen,
        "hard": profile.hard,
    }


def person(player: Player, viewer_id: str) -> dict[str, Any]:
    """A player as boards and lists show them to others."""
    return {
        "player_id": player.id,
        "name": display_name(player),
        "has_name": player.profile.name is not None,
        "is_you": player.id == viewer_id,
    }


def load_many(
    services: Services, player_ids: Sequence[str], fields: Sequence[str] = ()
) -> Iterator[Player]:
    """Those that exist, with their profiles and these fields. Long lists let other requests run."""
    for batch in long_work.batches(player_ids, _PLAYERS_PER_LOAD):
        for player in services.store.players.load_all(batch, (PROFILE, *fields)):
            if len(player_ids) > _PLAYERS_PER_LOAD:
                long_work.pause()
            yield player


def display_name(player: Player) -> str:
    return player.profile.name or f"Player {player.id[:4].upper()}"


def today(services: Services, player: Player) -> date:
    return local_date(services.clock(), zone(player.profile.timezone))
