"""The coach's pick: the guess most likely to win with the tries left, and of those the fastest."""

from collections.abc import Iterator
from typing import NamedTuple

from cipherday.rules.daily.coach.codes import CODE_COUNT
from cipherday.rules.daily.coach.costs import safety, speed
from cipherday.rules.daily.coach.knowledge import Knowledge
from cipherday.rules.daily.coach.outcomes import Split, split_by
from cipherday.rules.daily.coach.pauses import Pause
from cipherday.rules.daily.coach.ratings import MOST_PLAYED_OUT, Rating, rate
from cipherday.rules.daily.coach.search import FULL, QUICK, Search

# 01234. The tests derive it by rating every opening that symmetry leaves.
OPENING = 1234
MOST_SWEPT = 200

# A shortlist is as long as these allow: its guesses, times the candidates.
_COMPARISONS_TO_PLAY_OUT = 200
_COMPARISONS_TO_RATE = 60_000
_COMPARISONS_IN_FREE_PLAY = 15_000
_LONGEST_SHORTLIST = 24


class Advice(NamedTuple):
    split: Split
    rating: Rating


def advise(knowledge: Knowledge, pause: Pause) -> Advice:
    """The best legal guess found. It always wins or narrows the candidates.

    A guess already played does neither, so it is never the answer.
    """
    is_played_out = len(knowledge.candidates) <= MOST_PLAYED_OUT
    rated = []
    for guess in _shortlist(knowledge, pause):
        split = split_by(guess, knowledge.candidates, pause)
        rated.append(Advice(split, rate(knowledge, split, pause)))
        if is_played_out and rated[-1].rating.losses == 0:
            break
    return min(rated, key=lambda advice: advice.rating)


def _shortlist(knowledge: Knowledge, pause: Pause) -> Iterator[int]:
    count, tries = len(knowledge.candidates), knowledge.tries_left
    if count == CODE_COUNT:
        yield OPENING
    elif count <= 2 or tries == 1:
        yield int(knowledge.candidates[0])
    elif tries == 0:
        # Free play can add 94 rows, which at full effort would let one game hog a worker.
        ranking = Search(knowledge, speed, QUICK, pause).climb()
        yield from ranking[: _length(_COMPARISONS_IN_FREE_PLAY, count)].tolist()
    elif tries == 2 and count <= MOST_SWEPT:
        search = Search(knowledge, safety(1), FULL, pause)
        search.climb()
        yield search.sweep()
    elif count <= MOST_PLAYED_OUT:
        length = _length(_COMPARISONS_TO_PLAY_OUT, count)
        fastest = Search(knowledge, speed, FULL, pause).climb()[:length].tolist()
        yield from fastest
        safest = Search(knowledge, safety(tries - 1), FULL, pause).climb()[:length].tolist()
        yield from (guess for guess in safest if guess not in fastest)
    else:
        ranking = Search(knowledge, safety(1) if tries == 2 else speed, FULL, pause).climb()
        # A search against a sample can misjudge the order of its leaders.
        yield from ranking[: _length(_COMPARISONS_TO_RATE, count)].tolist()


def _length(comparisons: int, candidate_count: int) -> int:
    return max(1, min(_LONGEST_SHORTLIST, comparisons // candidate_count))
