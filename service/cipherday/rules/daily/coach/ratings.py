"""How good a guess is: first the codes that it loses with the tries left, then its speed."""

from typing import NamedTuple

import numpy as np

from cipherday.rules.daily.coach.costs import ONE_LOSS, safety, speed
from cipherday.rules.daily.coach.knowledge import Knowledge
from cipherday.rules.daily.coach.outcomes import Split, split_by
from cipherday.rules.daily.coach.pauses import Pause
from cipherday.rules.daily.coach.search import QUICK, Search

MOST_PLAYED_OUT = 200


class Rating(NamedTuple):
    """A guess's rating. Lower is better."""

    losses: int  # candidates that would not be found in time
    cost: int  # by `speed`


def are_losses_counted(knowledge: Knowledge) -> bool:
    """Whether to count losses: not in free play, nor far from the end, where speed stands in."""
    tries = knowledge.tries_left
    return tries > 0 and (tries <= 2 or len(knowledge.candidates) <= MOST_PLAYED_OUT)


def rate(knowledge: Knowledge, split: Split, pause: Pause) -> Rating:
    losses = _losses(knowledge, split, pause) if are_losses_counted(knowledge) else 0
    # After the last try there is nothing to be fast at.
    return Rating(losses, 0 if knowledge.tries_left == 1 else int(speed(split.sizes).sum()))


def _losses(knowledge: Knowledge, split: Split, pause: Pause) -> int:
    """Plays on from each colouring that leaves more codes than tries."""
    tries_after = knowledge.tries_left - 1
    if tries_after <= 1:
        return int(np.maximum(split.sizes - tries_after, 0).sum())
    losses = 0
    for outcome in np.flatnonzero(split.sizes > tries_after):
        later = knowledge.after_guess(split.guess, knowledge.candidates[split.outcomes == outcome])
        ranking = Search(later, safety(tries_after - 1), QUICK, pause).climb(stop_below=ONE_LOSS)
        losses += _losses(later, split_by(int(ranking[0]), later.candidates, pause), pause)
    return losses
