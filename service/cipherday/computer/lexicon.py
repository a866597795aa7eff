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
from cipherday.rules.teams.words.spelling import key_of, same_word

Scores = NDArray[np.float32]

# A keyword's score weighs its nearest association, its nearest few, and the best match by letters.
# docs/computer-players.md says how the weights were fitted.
_NEAREST_WEIGHT, _FEW_WEIGHT, _LETTERS_WEIGHT = 7.0, 4.0, 1.0
_FEW = 3
# How much a match counts for, by the grade of the association.
_STRENGTHS = {DIRECT: 1.0, MIDDLING: 0.9, OBLIQUE: 0.8, HEARD: 0.9}
# The weights of a similarity that is all there is to go by.
_MODEL_ALONE_WEIGHT, _LETTERS_ALONE_WEIGHT = 7.0, 6.0

_SPELT_ALIKE, _MISSPELT = 0.25, 0.7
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
        self._members, self._strengths = _members(table, self.phrases)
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
        best_spelt = (spelling[self._members] * self._strengths).max(axis=1)
        if self.space is None:
            scores = _LETTERS_ALONE_WEIGHT * best_spelt
            alone = _LETTERS_ALONE_WEIGHT * spelling[:count]
        else:
            meaning = self.space.similarities(text)
            alone = _MODEL_ALONE_WEIGHT * meaning[:count]
            # The model cannot see through a typing slip, so a phrase spelt nearly so counts too.
            if _MISSPELT <= (likeness := spelling.max()) < 1:
                meant = self.phrases[spelling.argmax()]
                meaning = np.maximum(meaning, likeness * self.space.similarities(meant))
            matches = np.sort(meaning[self._members] * self._strengths, axis=1)
            scores = (
                _NEAREST_WEIGHT * matches[:, -1]
                + _FEW_WEIGHT * matches[:, -_FEW:].mean(axis=1)
                + _LETTERS_WEIGHT * best_spelt**2
            )
        return _Reading(scores - log_mean_exp(scores), float(log_mean_exp(alone)))


def log_mean_exp(scores: Scores) -> Scores:
    """Along the last axis."""
    top = scores.max(axis=-1)
    result: Scores = top + np.log(np.exp(scores - top[..., None]).mean(axis=-1))
    return result


def _members(table: Table, phrases: Sequence[str]) -> tuple[NDArray[np.intp], Scores]:
    """A row for each keyword, of its own phrase and its associations; and their strengths.

    Rows are padded to one length, with strengths of 0.
    """
    rows = {phrase: row for row, phrase in enumerate(phrases)}
    shape = (len(table), 1 + max(map(len, table.values())))
    members, strengths = np.zeros(shape, np.intp), np.zeros(shape, np.float32)
    for row, (keyword, associations) in enumerate(table.items()):
        entries = [Association(keyword, 0, DIRECT), *associations]
        members[row, : len(entries)] = [rows[entry.phrase] for entry in entries]
        strengths[row, : len(entries)] = [_STRENGTHS[entry.grade] for entry in entries]
    return members, strengths
