"""How well a clue fits each keyword of one language.

Evidence is a log-likelihood ratio: 0 says nothing, and 3 is twenty times chance.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cipherday.computer import letters
from cipherday.computer.space import Space
from cipherday.computer.table import (
    DIRECT,
    HEARD,
    MIDDLING,
    OBLIQUE,
    Association,
    Table,
    phrases_of,
)
from cipherday.rules.teams.spelling import key_of, same_word

Scores = NDArray[np.float32]

# docs/computer-players.md says how these were fitted.
_NEAREST = 3
_NEAREST_WEIGHT, _MEAN_WEIGHT, _LETTERS_WEIGHT = 8.0, 2.0, 1.0
_MODEL_ALONE_WEIGHT = 7.0
_LETTERS_ALONE_WEIGHT = 6.0

# An association's part in its keyword's mean.
_SHARES = {DIRECT: 1.0, MIDDLING: 0.5, OBLIQUE: 0.25, HEARD: 1.0}

_SPELT_ALIKE = 0.25
_RANKS_PER_GRADE = 12
_TEXTS_REMEMBERED = 1024


class _Reading(NamedTuple):
    evidence: Scores
    # The text's usual score against a keyword alone, which `link` counts from.
    baseline: float


class Lexicon:
    """It goes by letters until it is given a model's `Space`."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.keywords = list(table)
        self.phrases = phrases_of(table)
        self.space: Space | None = None
        self._letters = letters.LetterIndex(self.phrases)
        self._rows_by_key = {key_of(word): row for row, word in enumerate(table)}
        self._members, self._shares = _members(table, self.phrases)
        self._is_member = self._shares > 0
        self._read = lru_cache(_TEXTS_REMEMBERED)(self._read_afresh)
        self.row_of = lru_cache(_TEXTS_REMEMBERED)(self._find_row)

    def use(self, space: Space) -> None:
        self.space = space
        self._read.cache_clear()

    def evidence(self, clue: str, words: Sequence[str]) -> Scores:
        """That the clue was given for each of these words, which need not be in the table."""
        known = self.evidence_for_all(clue)
        rows = zip(map(self.row_of, words), words, strict=True)
        return np.array(
            [self.link(clue, word) if row is None else known[row] for row, word in rows]
        )

    def evidence_for_all(self, clue: str) -> Scores:
        """The same for each of `keywords`."""
        return self._read(clue).evidence

    def link(self, clue: str, other: str) -> float:
        """Evidence that two texts belong together, with no help from the associations."""
        if self.space:
            score = _MODEL_ALONE_WEIGHT * float(self.space.vector(clue) @ self.space.vector(other))
        else:
            score = _LETTERS_ALONE_WEIGHT * letters.similarity(clue, other)
        return score - self._read(clue).baseline

    def associations(self, word: str) -> Sequence[Association]:
        """The clues to choose from. A word that is not in the table gets the best substitutes."""
        row = self.row_of(word)
        if row is None and self.space:
            return self._nearest(word, self.space)
        if row is None:
            row = int(self.evidence_for_all(word).argmax())
        return [entry for entry in self.table[self.keywords[row]] if entry.grade != HEARD]

    def _nearest(self, word: str, space: Space) -> list[Association]:
        # The model also finds words near when they merely look alike, which no clue may use.
        unlike = self._letters.similarities(word) < _SPELT_ALIKE
        rows = np.argsort(-np.where(unlike, space.similarities(word), -1))[: 3 * _RANKS_PER_GRADE]
        return [
            Association(self.phrases[row], angle=rank, grade=rank // _RANKS_PER_GRADE)
            for rank, row in enumerate(rows)
        ]

    def _find_row(self, word: str) -> int | None:
        key = key_of(word)
        if key in self._rows_by_key:
            return self._rows_by_key[key]
        plausible = (row for other, row in self._rows_by_key.items() if other[:2] == key[:2])
        return next((row for row in plausible if same_word(word, self.keywords[row])), None)

    def _read_afresh(self, text: str) -> _Reading:
        count = len(self.keywords)
        spelling = self._letters.similarities(text)
        best_spelt = (spelling[self._members] * self._is_member).max(axis=1)
        if self.space is None:
            scores = _LETTERS_ALONE_WEIGHT * best_spelt
            alone = _LETTERS_ALONE_WEIGHT * spelling[:count]
        else:
            meaning = self.space.similarities(text)
            by_keyword = meaning[self._members] * self._is_member
            nearest = np.sort(by_keyword, axis=1)[:, -_NEAREST:].mean(axis=1)
            scores = (
                _NEAREST_WEIGHT * nearest
                + _MEAN_WEIGHT * (by_keyword * self._shares).sum(axis=1)
                + _LETTERS_WEIGHT * best_spelt**2
            )
            alone = _MODEL_ALONE_WEIGHT * meaning[:count]
        return _Reading(scores - log_mean_exp(scores), float(log_mean_exp(alone)))


def log_mean_exp(scores: Scores) -> Scores:
    """Along the last axis."""
    top = scores.max(axis=-1)
    result: Scores = top + np.log(np.exp(scores - top[..., None]).mean(axis=-1))
    return result


def _members(table: Table, phrases: Sequence[str]) -> tuple[NDArray[np.intp], Scores]:
    """A row for each keyword, of its own phrase and its associations; and their shares.

    Rows are padded to one length, with shares of 0.
    """
    rows = {phrase: row for row, phrase in enumerate(phrases)}
    shape = (len(table), 1 + max(map(len, table.values())))
    members, shares = np.zeros(shape, np.intp), np.zeros(shape, np.float32)
    for row, (keyword, associations) in enumerate(table.items()):
        entries = [Association(keyword, 0, DIRECT), *associations]
        members[row, : len(entries)] = [rows[entry.phrase] for entry in entries]
        shares[row, : len(entries)] = [_SHARES[entry.grade] for entry in entries]
    return members, shares / shares.sum(axis=1, keepdims=True)
