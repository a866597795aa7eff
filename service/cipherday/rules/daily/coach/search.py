"""Finding the cheapest legal guesses by some measure, within a fixed amount of work."""

from typing import NamedTuple

import numpy as np

from cipherday.rules.daily.coach.codes import CODE_COUNT, Codes, distinct, sample
from cipherday.rules.daily.coach.costs import ONE_TRY, Measure, costs_of_guesses
from cipherday.rules.daily.coach.guesses import canonical, neighbours, telling_guesses
from cipherday.rules.daily.coach.knowledge import Knowledge
from cipherday.rules.daily.coach.outcomes import OutcomeTable
from cipherday.rules.daily.coach.pauses import Pause


class Effort(NamedTuple):
    sample_size: int  # candidates that a guess is rated against
    guesses_per_round: int
    comparisons_per_round: int  # lowers `guesses_per_round` when the sample is large


FULL = Effort(1_000, 600, 200_000)
QUICK = Effort(300, 200, 40_000)

_ROUNDS = 6
# Of a guess's 55 neighbours, about this many are usually new.
_NEW_NEIGHBOURS = 40
_COMPARISONS_PER_STEP = 50_000
_GUESSES_PER_STEP = 5_000


class Search:
    """A ranking of the guesses rated so far, cheapest first."""

    def __init__(
        self, knowledge: Knowledge, measure: Measure, effort: Effort, pause: Pause
    ) -> None:
        self._knowledge = knowledge
        self._pause = pause
        count = len(knowledge.candidates)
        secrets = sample(knowledge.candidates, effort.sample_size)
        self._table = OutcomeTable(secrets)
        self._cost_by_size = measure(np.arange(len(secrets) + 1) * count // len(secrets))
        self._round_size = min(
            effort.guesses_per_round, effort.comparisons_per_round // len(secrets)
        )
        self._step = min(_GUESSES_PER_STEP, _COMPARISONS_PER_STEP // len(secrets))
        self._costs = np.empty(0, dtype=np.int64)
        self.ranking: Codes = np.empty(0, dtype=np.int64)

    def climb(self, stop_below: int = 0) -> Codes:
        """Start from candidates, then keep varying the best so far."""
        knowledge = self._knowledge
        is_rated = np.zeros(CODE_COUNT, dtype=np.bool_)
        is_varied = np.zeros(CODE_COUNT, dtype=np.bool_)
        proposals = sample(knowledge.candidates, self._round_size)
        for _ in range(_ROUNDS):
            guesses = distinct(canonical(proposals, knowledge.unplayed_digits))
            guesses = guesses[knowledge.allows(guesses) & ~is_rated[guesses]]
            is_rated[guesses] = True
            self._rate(guesses)
            leaders = self.ranking[~is_varied[self.ranking]][: self._round_size // _NEW_NEIGHBOURS]
            if self._costs[0] < stop_below or self._is_unbeatable() or len(leaders) == 0:
                break
            is_varied[leaders] = True
            proposals = neighbours(leaders)
        return self.ranking

    def sweep(self) -> int:
        """Go on to rate every legal guess, and give the cheapest."""
        for start in range(0, CODE_COUNT, _GUESSES_PER_STEP):
            if self._is_unbeatable():
                break
            guesses = np.arange(start, start + _GUESSES_PER_STEP)
            guesses = telling_guesses(guesses, self._knowledge.candidates)
            self.ranking, self._costs = self.ranking[:1], self._costs[:1]
            self._rate(guesses[self._knowledge.allows(guesses)])
        return int(self.ranking[0])

    def _is_unbeatable(self) -> bool:
        # Only a candidate can beat one try for every code, and candidates are rated first.
        return bool(self._costs[0] <= ONE_TRY * len(self._knowledge.candidates))

    def _rate(self, guesses: Codes) -> None:
        rated = [self._costs]
        for start in range(0, len(guesses), self._step):
            self._pause()
            outcomes = self._table.of(guesses[start : start + self._step])
            rated.append(costs_of_guesses(outcomes, self._cost_by_size))
        self._pause()
        costs = np.concatenate(rated)
        order = costs.argsort(kind="stable")
        self.ranking, self._costs = np.concatenate([self.ranking, guesses])[order], costs[order]
