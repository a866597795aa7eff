"""Which guesses are worth trying next in a search."""

from itertools import combinations

import numpy as np

from cipherday.rules.daily.coach.codes import (
    BASE,
    COPIES,
    DIGITS,
    EARLIER_COPIES,
    LENGTH,
    PLACE_VALUES,
    Codes,
    from_digits,
)

_LEFT, _RIGHT = np.array(list(combinations(range(LENGTH), 2))).T


def neighbours(guesses: Codes) -> Codes:
    """Every guess that is one changed digit, or one swap of two digits, away."""
    digits = DIGITS.take(guesses, axis=1).T.astype(np.int64)
    changes = (np.arange(BASE) - digits[:, :, None]) * PLACE_VALUES[:, None]
    swaps = (digits[:, _RIGHT] - digits[:, _LEFT]) * (PLACE_VALUES[_LEFT] - PLACE_VALUES[_RIGHT])
    steps: Codes = np.concatenate([changes.reshape(len(guesses), BASE * LENGTH), swaps], axis=1)
    return (guesses[:, None] + steps).ravel()


def canonical(guesses: Codes, unplayed_digits: frozenset[int]) -> Codes:
    """Each guess with its unplayed digits renamed to the lowest ones, in order of appearance.

    Nothing tells unplayed digits apart, so after `01234` the guess `97710` is exactly as good as
    `56610`, and only one of them needs rating.
    """
    if len(unplayed_digits) < 2:
        return guesses
    names = np.array(sorted(unplayed_digits), dtype=np.uint8)
    is_unplayed = np.zeros(BASE, dtype=np.bool_)
    is_unplayed[names] = True
    digits = DIGITS.take(guesses, axis=1)
    unplayed = is_unplayed.take(digits)
    is_new = unplayed & (EARLIER_COPIES.take(guesses, axis=1) == 0)
    renamed = np.where(unplayed, names.take(is_new.cumsum(axis=0) - 1), digits)
    for first, later in combinations(range(LENGTH), 2):
        np.copyto(renamed[later], renamed[first], where=digits[later] == digits[first])
    return from_digits(renamed)


def telling_guesses(guesses: Codes, candidates: Codes) -> Codes:
    """Digits that no candidate holds are all grey alike: keep the guesses with only the lowest."""
    absent = np.flatnonzero(~COPIES.take(candidates, axis=1).any(axis=1))
    kept: Codes = guesses[~COPIES.take(guesses, axis=1)[absent[1:]].any(axis=0)]
    return kept
