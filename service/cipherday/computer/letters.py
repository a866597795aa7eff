"""Matching text by its letters, which sees through typing slips and endings."""

from array import array
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cipherday.computer.pauses import Pause
from cipherday.rules.teams.words.spelling import words_of


class LetterIndex:
    def __init__(self, phrases: Sequence[str], pause: Pause) -> None:
        self._phrases_with: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._sizes = np.ones(len(phrases))
        for index, phrase in enumerate(phrases):
            pause()
            trigrams = _trigrams(phrase)
            self._sizes[index] = len(trigrams) or 1
            for trigram in trigrams:
                self._phrases_with[trigram].append(index)

    def similarities(self, text: str) -> NDArray[np.float64]:
        """The cosine between the text's set of letter trigrams and each phrase's."""
        trigrams = _trigrams(text)
        shared = np.zeros_like(self._sizes)
        for trigram in trigrams & self._phrases_with.keys():
            shared[np.asarray(self._phrases_with[trigram])] += 1
        shared /= np.sqrt(self._sizes * (len(trigrams) or 1))
        return shared


def _trigrams(text: str) -> set[str]:
    return {f" {word} "[start : start + 3] for word in words_of(text) for start in range(len(word))}
