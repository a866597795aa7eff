"""Game ids say where the game is kept, so a move needs no look-up first."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from msgspec import Struct

_DATED = re.compile(r"(\d{4}-\d\d-\d\d)-[a-z2-7]{8}", re.ASCII)
_CHALLENGE = re.compile(r"c-([a-z2-7]{16})-[a-z2-7]{8}")


class GameRef(Struct, frozen=True):
    """Where a game is kept: in its month's page if it has a date, else in a field of its own."""

    id: str
    day: date | None = None
    challenge: str | None = None

    @property
    def field(self) -> str:
        return month_field(self.day) if self.day else f"game:{self.id}"


@lru_cache
def month_field(day: date) -> str:
    return day.isoformat()[:7]


def dated(player_id: str, day: date) -> GameRef:
    return GameRef(f"{day}-{player_id[:8]}", day)


def for_challenge(player_id: str, challenge_id: str) -> GameRef:
    return GameRef(f"c-{challenge_id}-{player_id[:8]}", challenge=challenge_id)


def for_practice(unique_id: str) -> GameRef:
    return GameRef(f"p-{unique_id}")


def parse(player_ids: Sequence[str], game_id: str) -> GameRef:
    """Where a player keeps a game. The ids after their first are of players merged into them.

    Another player's game id gives a place where nothing is kept.
    """
    ref = locate(game_id)
    if not game_id.endswith(tuple(player_id[:8] for player_id in player_ids)):
        return GameRef(game_id)
    return as_kept_by(player_ids[0], ref)


def as_kept_by(player_id: str, ref: GameRef) -> GameRef:
    if ref.day:
        return dated(player_id, ref.day)
    return for_challenge(player_id, ref.challenge) if ref.challenge else ref


@lru_cache
def locate(game_id: str) -> GameRef:
    """Where its owner keeps it. A request asks before its session is checked, and again after."""
    if parts := _DATED.fullmatch(game_id):
        try:
            return GameRef(game_id, date.fromisoformat(parts[1]))
        except ValueError:
            return GameRef(game_id)
    parts = _CHALLENGE.fullmatch(game_id)
    return GameRef(game_id, challenge=parts[1] if parts else None)
