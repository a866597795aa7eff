"""A guess against the coach's pick: the facts, the reason, skill and luck."""

from enum import StrEnum

import numpy as np
from msgspec import Struct

from cipherday.rules.daily.coach.costs import speed
from cipherday.rules.daily.coach.knowledge import Knowledge
from cipherday.rules.daily.coach.outcomes import Sizes, Split
from cipherday.rules.daily.coach.ratings import Rating, are_losses_counted


class Outlook(Struct, frozen=True):
    """What a guess promised before its colours were seen."""

    could_win: bool
    average_left: float
    most_left: int
    win_chance: int | None


class Reason(StrEnum):
    AS_GOOD = "as_good"
    ONLY_CODE = "only_code"
    LAST_TRY = "last_try"
    SAFER = "safer"
    COULD_WIN = "could_win"
    NARROWER = "narrower"
    FINER = "finer"


def outlook(knowledge: Knowledge, split: Split, rating: Rating) -> Outlook:
    count, sizes = len(knowledge.candidates), split.sizes
    is_counted = are_losses_counted(knowledge)
    return Outlook(
        could_win=bool(sizes.sum() < count),
        average_left=round(int((sizes**2).sum()) / count, 1),
        most_left=int(sizes.max()),
        win_chance=_percent(count - rating.losses, count) if is_counted else None,
    )


def reason_to_prefer(best: Outlook, played: Outlook, knowledge: Knowledge) -> Reason:
    if len(knowledge.candidates) == 1:
        return Reason.ONLY_CODE
    if knowledge.tries_left == 1:
        return Reason.LAST_TRY
    if (best.win_chance or 0) > (played.win_chance or 0):
        return Reason.SAFER
    if best.could_win and not played.could_win and best.most_left == played.most_left:
        return Reason.COULD_WIN
    return Reason.NARROWER if best.average_left < played.average_left else Reason.FINER


def skill(played: Rating, best: Rating, candidate_count: int) -> int:
    """The guess's share of the best one's wins, or of the tries that it saves if that is less.

    Rounding down keeps 100 for guesses that the coach could not improve on.
    """
    if played <= best:
        return 100
    wins = 100 * (candidate_count - played.losses) // (candidate_count - best.losses)
    wasted = int(speed(np.array([candidate_count]))[0])
    return min(wins, 100 * (wasted - played.cost) // (wasted - best.cost))


def luck(sizes: Sizes, left_to_find: int, candidate_count: int) -> int:
    """The percentage of candidates that would have left more to find, ties counting half."""
    worse = int(sizes[sizes > left_to_find].sum())
    equal = int(sizes[sizes == left_to_find].sum()) if left_to_find else 1
    return round(100 * (worse + equal / 2) / candidate_count)


def _percent(part: int, whole: int) -> int:
    """A percentage that is 0 only for none, and 100 only for all."""
    return max(1, 100 * part // whole) if part else 0
