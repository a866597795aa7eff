"""The reading of one list: what the host is asked, their answers, and what is left out."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from cipherday.errors import Invalid
from cipherday.rules.teams import limits
from cipherday.rules.text import clean_line

Doubt = Literal["separators", "heading", "marks"]
Reason = Literal["heading", "comment", "column", "repeat", "too_long", "no_word"]

_QUESTIONS: dict[Doubt, str] = {
    "separators": "could be one keyword, several, or a row of a table",
    "heading": "could be a heading or a keyword",
    "marks": "has a bullet, number, quote or tag that could be part of the keyword",
}


class Answers(NamedTuple):
    """Each is None until the host has given it."""

    # Whether every separator splits, or else a line is a keyword.
    split: bool | None = None
    # The column of words, from 1.
    column: int | None = None
    has_heading: bool | None = None
    keep_marks: bool | None = None


class Reading:
    def __init__(self, given: str | Sequence[str], answers: Answers) -> None:
        pasted = given if isinstance(given, str) else ""
        self.lines = pasted.replace("\ufeff", "").replace("\0", "").splitlines()
        self.answers = answers
        self.dropped: list[tuple[str, Reason]] = []

    def drop(self, reason: Reason, texts: Iterable[str]) -> None:
        self.dropped += [(text, reason) for text in texts]

    def ask(self, doubt: Doubt, text: str, **params: int) -> bool:
        """The host's answer. If they have given none, the question is raised."""
        split, _, has_heading, keep_marks = self.answers
        answer = {"separators": split, "heading": has_heading, "marks": keep_marks}[doubt]
        if answer is not None:
            return answer
        start = text[: limits.MAX_WORD_LENGTH]
        holder = text if text in self.lines else next((x for x in self.lines if start in x), None)
        line, text = self.lines.index(holder) + 1 if holder else 1, clean_line(start)
        raise Invalid(
            "ambiguous_words",
            f"Line {line}, “{text}”, {_QUESTIONS[doubt]}. Send the keywords as an array, "
            "or get one from POST /api/v1/word-lists/preview with your `answers`.",
            pointer="/words",
            params={"doubt": doubt, "line": line, "text": text, **params},
        )
