"""A group's ranking over one or more days. It shows no digits."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cipherday.rules.daily.scoring import Outcome

Line = dict[str, Any]


class Totals(NamedTuple):
    played: int = 0
    won: int = 0
    tries: int = 0
    jokers: int = 0
    score: int = 0


def add_up(outcomes: Sequence[Outcome]) -> Totals:
    return Totals(len(outcomes), *map(sum, zip(*outcomes, strict=True)))


def view(lines: Sequence[Line]) -> dict[str, Any]:
    """Rank the lines, each of which is a member with their `Totals`."""
    ordered = sorted(lines, key=lambda line: (-line["score"], line["name"].casefold()))
    entries = [line for line in ordered if line["played"]]
    waiting = [line for line in ordered if not line["played"]]
    # Equal scores share a rank.
    ranks: dict[int, int] = {}
    for place, entry in enumerate(entries, start=1):
        entry["rank"] = ranks.setdefault(entry["score"], place)
    return {"entries": entries, "waiting_members": waiting}
