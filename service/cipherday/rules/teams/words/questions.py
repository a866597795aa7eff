"""What the host is asked when pasted text could be read in two ways, and their answers."""

from typing import Literal, NamedTuple

from cipherday.errors import Invalid
from cipherday.rules.teams import limits
from cipherday.rules.text import clean_line

Doubt = Literal["separators", "heading", "marks"]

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


def question(doubt: Doubt, line: int, text: str, **params: int) -> Invalid:
    text = clean_line(text[: limits.MAX_WORD_LENGTH])
    return Invalid(
        "ambiguous_words",
        f"Line {line}, “{text}”, {_QUESTIONS[doubt]}. Send the keywords as an array, "
        "or get one from POST /api/v1/word-lists/preview with your `answers`.",
        pointer="/words",
        params={"doubt": doubt, "line": line, "text": text, **params},
    )
