"""The drafts that a team shares: its guess at a code, and at the keywords in a tie-break."""

from collections.abc import Iterable
from typing import Any, TypeVar

from cipherday.errors import Invalid
from cipherday.rules.teams.state import Room, Team

_Value = TypeVar("_Value")


def merged(draft: tuple[_Value, ...], changes: Iterable[tuple[int, _Value]]) -> tuple[_Value, ...]:
    """The draft with each (index, value) applied in turn."""
    fields = list(draft)
    for position, (index, value) in enumerate(changes):
        if index not in range(len(fields)):
            raise Invalid(
                "invalid_draft",
                f"This draft has no such place. Send an index from 0 to {len(fields) - 1}.",
                pointer=f"/changes/{position}/index",
            )
        fields[index] = value
    return tuple(fields)


def with_guess(room: Room, team: Team, digits: tuple[int | None, ...]) -> Room:
    return _revised(room, team, guess_draft=digits if any(digits) else None)


def with_keywords(room: Room, team: Team, words: tuple[str, ...]) -> Room:
    return _revised(room, team, keyword_draft=words if any(words) else None)


def _revised(room: Room, team: Team, **draft: Any) -> Room:
    side, revised = room.side(team), room.with_side(team, **draft)
    if revised.side(team) == side:
        return room
    return revised.with_side(team, draft_revision=side.draft_revision + 1)
