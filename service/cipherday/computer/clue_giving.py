"""Choosing clues that a teammate can read and a rival learns little from."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random

import numpy as np

from cipherday.computer.guessing import Notes, Suspicions
from cipherday.computer.levels import Level
from cipherday.computer.lexicon import Lexicon
from cipherday.computer.table import Association

# How many clues for each digit get the full, slower look.
_SHORTLIST = 5
# Costs are in grades: a used angle is as bad as missing the wanted grade by this much.
_USED_ANGLE_COST = 2.0
_VARIETY = 1.2
# Per unit of evidence for one of the team's other keywords, above this much.
_CONFUSION_COST, _HARMLESS_EVIDENCE = 1.0, -0.5
_NOTES_UNTIL_KNOWN = 3


class Encryptor:
    """Gives one round's clues."""

    def __init__(
        self, lexicon: Lexicon, keywords: Sequence[str], notes: Notes, level: Level, rng: Random
    ) -> None:
        self._lexicon = lexicon
        self._keywords = keywords
        self._notes = notes
        self._level = level
        self._rng = rng
        self._rival = Suspicions(lexicon, notes)

    def clue(self, number: int, is_legal: Callable[[str], bool]) -> str:
        """The best legal clue for the keyword at this index."""
        legal = ((cost, clue) for cost, clue in self._candidates(number) if is_legal(clue))
        shortlist = islice(legal, _SHORTLIST)
        return min((cost + self._risk(clue, number), clue) for cost, clue in shortlist)[1]

    def _candidates(self, number: int) -> Iterator[tuple[float, str]]:
        """Clues by cost: from a new angle, and as oblique as the rival's notes call for."""
        associations = self._lexicon.associations(self._keywords[number])
        notes = self._notes[number]
        used = self._used_angles(associations, notes)
        wanted = self._level.obliqueness * min(1, len(notes) / _NOTES_UNTIL_KNOWN)
        costs = [
            abs(entry.grade - wanted)
            + _USED_ANGLE_COST * used[entry.angle]
            + _VARIETY * self._rng.random()
            for entry in associations
        ]
        return iter(sorted(zip(costs, (entry.phrase for entry in associations), strict=True)))

    def _used_angles(self, entries: Sequence[Association], notes: Sequence[str]) -> Counter[int]:
        """A person's clue counts as the angle of the association most like it."""
        return Counter(
            max(entries, key=lambda entry: self._lexicon.link(note, entry.phrase)).angle
            for note in notes
        )

    def _risk(self, clue: str, number: int) -> float:
        others = [word for index, word in enumerate(self._keywords) if index != number]
        confusion = max(0, self._lexicon.evidence(clue, others).max() - _HARMLESS_EVIDENCE)
        return float(_CONFUSION_COST * confusion + self._level.secrecy * self._leak(clue, number))

    def _leak(self, clue: str, number: int) -> float:
        """The chance that a rival with the same table files the clue under its number."""
        odds = np.exp(self._rival.evidence(clue))
        return float(odds[number] / odds.sum())
