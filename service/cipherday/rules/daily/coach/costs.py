"""What a guess costs, judged by the sizes of the groups into which it sorts the candidates.

A measure gives each group a cost, and a guess costs their sum. Costs are whole numbers, so equal
guesses tie exactly.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cipherday.rules.daily.coach.codes import CODE_COUNT
from cipherday.rules.daily.coach.outcomes import WIN, Outcomes, Sizes

Costs = NDArray[np.int64]
Measure = Callable[[Sizes], Costs]

ONE_TRY = 1000
# More than the tries of all codes together: no gain in speed makes up for a code lost.
ONE_LOSS = 10 * ONE_TRY * CODE_COUNT

# Mean tries that good play needs to finish from a group of this size. Exact for one and two
# codes; the rest are smoothed from the coach's own games.
_TRIES_BY_GROUP_SIZE = {
    1: 1.0,
    2: 1.5,
    3: 1.7,
    4: 1.8,
    6: 1.89,
    10: 1.98,
    20: 2.1,
    50: 2.3,
    100: 2.47,
    300: 2.75,
    1_000: 3.05,
    5_000: 3.45,
    CODE_COUNT: 4.1,
}


def _speed_costs() -> Costs:
    sizes = np.arange(CODE_COUNT + 1)
    known_sizes, known_tries = zip(*_TRIES_BY_GROUP_SIZE.items(), strict=True)
    tries = np.interp(np.log(np.maximum(sizes, 1)), np.log(known_sizes), known_tries)
    costs: Costs = np.rint(ONE_TRY * sizes * tries).astype(np.int64)
    return costs


_SPEED_COSTS = _speed_costs()


def speed(sizes: Sizes) -> Costs:
    """The further tries, summed over the group's codes."""
    return _SPEED_COSTS.take(sizes)


def safety(tries_after: int) -> Measure:
    """The codes lost by trying a group's one by one, then speed. Exact with one try after."""
    return lambda sizes: ONE_LOSS * np.maximum(sizes - tries_after, 0) + speed(sizes)


def costs_of_guesses(outcomes: Outcomes, cost_by_size: Costs) -> Costs:
    """The cost of each row of outcomes. `cost_by_size[n]` is that of n equal outcomes."""
    guess_count, secret_count = outcomes.shape
    # Sorting turns groups into runs. It beats counting into 1,024 mostly empty bins a guess,
    # and more processors have vector instructions for sorting 32 bits than 16.
    ordered = outcomes.astype(np.int32)
    ordered.sort(axis=1)
    flat = ordered.ravel()
    is_edge = np.empty(flat.size + 1, dtype=np.bool_)
    np.not_equal(flat[1:], flat[:-1], out=is_edge[1:-1])
    is_edge[::secret_count] = True
    edges = np.flatnonzero(is_edge)

    first_runs = np.searchsorted(edges, np.arange(guess_count) * secret_count)
    costs: Costs = np.add.reduceat(cost_by_size.take(np.diff(edges)), first_runs)
    costs[ordered[:, -1] == WIN] -= ONE_TRY
    return costs
