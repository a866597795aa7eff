"""A group's ranking over one or more days. It shows no digits."""

from collections.abc import Sequence
from typing import Any

from cipherday.rules.daily.scoring import Outcome

Line = dict[str, Any]


def totals(outcomes: Sequence[Outcome]) -> dict[str, int]:
    won, tries, jokers, score = map(sum, zip(*outcomes, strict=True)) if outcomes else (0, 0, 0, 0)
    return {"score": score, "tries": tries, "jokers": jokers, "played": len(outcomes), "won": won}


def view(lines: Sequence[Line]) -> dict[str, Any]:
    """Each line is a member with their `totals`."""
    ordered = sorted(lines, key=lambda line: (-line["score"], line["name"].casefold()))
    entries = [line for line in ordered if line["played"]]
    waiting = [line for line in ordered if not line["played"]]
    # Equal scores share a rank.
    ranks: dict[int, int] = {}
    for place, entry in enumerate(entries, start=1):
        entry["rank"] = ranks.setdefault(entry["score"], place)
    return {
        "entries": entries,
        "waiting": [line["name"] for line in waiting],
        "waiting_members": waiting,
    }
