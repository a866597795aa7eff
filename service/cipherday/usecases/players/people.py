"""Other players, as boards and lists show them."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from cipherday import limits
from cipherday.store import counters
from cipherday.store.players.player import PROFILE, Player
from cipherday.usecases import scheduling
from cipherday.usecases.players.profiles import display_name
from cipherday.usecases.services import Services

_PLAYERS_PER_LOAD = 50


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
    """The players who exist, with their profiles and these fields. Other requests run meanwhile."""
    for batch in scheduling.batches(player_ids, _PLAYERS_PER_LOAD):
        for player in services.store.players.load_all(batch, (PROFILE, *fields)):
            if len(player_ids) > _PLAYERS_PER_LOAD:
                scheduling.pause()
            yield player


def throttled_list(services: Services, reader_id: str, count: int) -> AbstractContextManager[None]:
    """Count a list of many people against its own rate, and queue it as a slow request."""
    if count <= limits.SHORT_LIST:
        return nullcontext()
    counters.spend(services.store.connection, limits.LONG_LISTS, reader_id)
    return scheduling.exclusive()
