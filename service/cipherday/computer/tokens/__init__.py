"""The model's tokens and their vectors. README.md, beside this file, says where they come from."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_FOLDER = Path(__file__).parent
_LONGEST_TOKEN = 18


def rows_of(words: Iterable[str]) -> list[int]:
    """The rows of `vectors()` for these words, which are in lower case and without accents."""
    return [row for word in words for row in _word_pieces(word)]


@cache
def vectors() -> NDArray[np.int8]:
    # Mapped, so that the workers share one copy.
    return np.asarray(np.load(_FOLDER / "vectors.npy", mmap_mode="r"))


@cache
def _vocabulary() -> dict[str, int]:
    tokens = (_FOLDER / "vocabulary.txt").read_text("utf-8").splitlines()
    return {token: row for row, token in enumerate(tokens)}


def _word_pieces(word: str) -> Iterator[int]:
    """WordPiece: the longest token that fits, again and again. It stops at an unknown letter."""
    vocabulary, prefix = _vocabulary(), ""
    while word:
        for length in range(min(len(word), _LONGEST_TOKEN), 0, -1):
            if (row := vocabulary.get(prefix + word[:length])) is not None:
                yield row
                break
        else:
            return
        word, prefix = word[length:], "##"
