"""The bounded lists of games, challenges, groups and rooms in a player's profile."""

from collections.abc import Callable, Sequence

from cipherday import limits
from cipherday.errors import ErrorCode, LimitReached, no_session
from cipherday.store.players.player import Entry, Player
from cipherday.usecases.players import merging
from cipherday.usecases.services import Services


def holds(entries: Sequence[Entry], item_id: str) -> bool:
    return any(entry.id == item_id for entry in entries)


def without(entries: Sequence[Entry], item_id: str) -> tuple[Entry, ...]:
    return tuple(entry for entry in entries if entry.id != item_id)


def abandoned_or_refuse(code: ErrorCode, detail: str, limit: int, oldest: Entry, now: float) -> str:
    """The id of a full list's oldest entry, once it looks abandoned."""
    free_at = oldest.since + limits.ABANDONED_AFTER
    if now < free_at:
        raise too_many(code, detail, limit, free_at, now)
    return oldest.id


def too_many(code: ErrorCode, detail: str, limit: int, free_at: int, now: float) -> LimitReached:
    return LimitReached(
        code, detail, params={"limit": limit}, retry_after=max(1, free_at - int(now))
    )


def undo_if_erased(services: Services, player: Player, undo: Callable[[], object]) -> None:
    """Undo the writing of a player into another document, if their deletion has missed it."""
    if not merging.after_naming(services, player.id).exists:
        undo()
        raise no_session()
