"""Colours for many codes at once.

An outcome is ten bits, two for each position of the guess: "the digit is in its place" and "the
secret holds more copies of the digit than the guess has to the left of here". They fix the greens
and the matched copies of each digit, so for one guess outcomes and colourings correspond one to
one. Unlike a colour, neither bit depends on the other positions' results: an outcome is a sum of
five table rows.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cipherday.rules.daily.coach.codes import BASE, COPIES, DIGITS, EARLIER_COPIES, LENGTH, Codes
from cipherday.rules.daily.coach.pauses import Pause

Outcomes = NDArray[np.uint16]
Sizes = NDArray[np.intp]

OUTCOME_BITS = 2 * LENGTH
WIN = 2**OUTCOME_BITS - 1

_CODES_PER_STEP = 20_000


def outcomes_of(guess: int, secrets: Codes) -> Outcomes:
    """The outcome of one guess against each secret."""
    outcomes = np.zeros(len(secrets), dtype=np.uint16)
    for position in range(LENGTH):
        digit = DIGITS[position, guess]
        outcomes *= 2
        outcomes += DIGITS[position].take(secrets) == digit
        outcomes *= 2
        outcomes += COPIES[digit].take(secrets) > EARLIER_COPIES[position, guess]
    return outcomes


class Split(NamedTuple):
    """The groups into which one guess sorts the candidates."""

    guess: int
    outcomes: Outcomes  # by candidate
    sizes: Sizes  # by outcome: the codes that it leaves to be found. A win leaves none


def split_by(guess: int, candidates: Codes, pause: Pause) -> Split:
    parts = []
    for start in range(0, len(candidates), _CODES_PER_STEP):
        parts.append(outcomes_of(guess, candidates[start : start + _CODES_PER_STEP]))
        pause()
    outcomes = np.concatenate(parts)
    sizes = np.bincount(outcomes, minlength=WIN + 1)
    sizes[WIN] = 0
    return Split(guess, outcomes, sizes)


class OutcomeTable:
    """Outcomes of many guesses against the same few secrets. Takes 500 bytes a secret."""

    def __init__(self, secrets: Codes) -> None:
        in_place = DIGITS.take(secrets, axis=1)[:, None] == np.arange(BASE, dtype=np.uint8)[:, None]
        held = COPIES.take(secrets, axis=1)[:, None] > np.arange(LENGTH, dtype=np.uint8)[:, None]
        weights = (4 ** np.arange(LENGTH - 1, -1, -1)).astype(np.uint16)
        # Axes: position, digit, earlier copies, secret.
        bits = in_place[:, :, None] * np.uint16(2) + held
        bits *= weights[:, None, None, None]
        self._rows: Outcomes = bits.reshape(LENGTH, BASE * LENGTH, len(secrets))

    def of(self, guesses: Codes) -> Outcomes:
        """One row for each guess, one column for each secret."""
        rows = DIGITS.take(guesses, axis=1) * LENGTH + EARLIER_COPIES.take(guesses, axis=1)
        outcomes: Outcomes = self._rows[0].take(rows[0], axis=0)
        for position in range(1, LENGTH):
            outcomes += self._rows[position].take(rows[position], axis=0)
        return outcomes
