"""All 100,000 codes as arrays. A code is its own index: `00042` is column 42."""

import numpy as np
from numpy.typing import NDArray

LENGTH = 5
BASE = 10
CODE_COUNT = 100_000

Codes = NDArray[np.int64]
Digits = NDArray[np.uint8]

PLACE_VALUES: Codes = BASE ** np.arange(LENGTH - 1, -1, -1, dtype=np.int64)

# DIGITS[position, code]
DIGITS: Digits = np.indices((BASE,) * LENGTH, dtype=np.uint8).reshape(LENGTH, CODE_COUNT)

# COPIES[digit, code]: how often the code holds the digit.
COPIES: Digits = np.stack(
    [np.equal(DIGITS, digit).sum(axis=0, dtype=np.uint8) for digit in range(BASE)]
)

# EARLIER_COPIES[position, code]: how often the digit at that position occurs to its left.
EARLIER_COPIES: Digits = np.stack(
    [(DIGITS[:place] == DIGITS[place]).sum(axis=0, dtype=np.uint8) for place in range(LENGTH)]
)


def spell(code: int) -> str:
    return f"{code:0{LENGTH}d}"


def from_digits(digits: NDArray[np.integer]) -> Codes:
    """The codes whose digits are the columns of `digits`."""
    codes: Codes = (digits * PLACE_VALUES[:, None]).sum(axis=0)
    return codes


def distinct(codes: Codes) -> Codes:
    """The codes sorted, without repeats. Several times faster than `np.unique` if short."""
    ordered = np.sort(codes)
    is_first = np.ones(len(ordered), dtype=np.bool_)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return ordered[is_first]


def sample(codes: Codes, size: int) -> Codes:
    """At most `size` of the codes, always the same ones."""
    if len(codes) <= size:
        return codes
    # One pick from each stretch. A fixed stride would fall in step with the last digits.
    edges = np.arange(size + 1) * len(codes) // size
    picks: Codes = edges[:-1] + _scatter(size) % np.diff(edges)
    return codes[picks]


def _scatter(count: int) -> Codes:
    """Numbers without a pattern. Unlike `np.random`, the same in every numpy release."""
    mixed = np.arange(1, count + 1, dtype=np.int64) * 2_654_435_761 % 2**31
    return (mixed ^ mixed >> 15) * 1_597_334_677 >> 24
