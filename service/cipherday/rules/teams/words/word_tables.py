"""Finding the column of words in a pasted table."""

import csv
import re
from collections.abc import Sequence
from io import StringIO
from itertools import zip_longest
from typing import NamedTuple

from cipherday.errors import Invalid
from cipherday.rules.teams import limits
from cipherday.rules.text import clean_line

WORD_NAMES = (
    r"(?:key ?|code ?)?words?|mots?(?:[- ]cl[eé]s?)?|wort|wörter|palabras?|palavras?|parol[ae]"
    r"|woord(?:en)?|слов[оа]|单词|词语|單詞|詞語|単語|단어"
)
_WORD_HEADER = re.compile(WORD_NAMES)
_LIKELY_HEADER = re.compile("terme?|name|nom|noun|text|entry|item|answer")
_OTHER_HEADER = re.compile(
    r"#|n[°o]\.?|(?:\w+[ _])?id|index|number|rank|count|frequency|cat[eé]gor(?:y|ie)|th[eè]me|type"
    r"|difficult[yé]|level|niveau|tags?|notes?|hint|d[eé]finition|description|lang(?:uage|ue)?"
    r"|translation|traduction|en|fr|english|french|anglais|français"
)
_HEADERS = (_WORD_HEADER, _LIKELY_HEADER, _OTHER_HEADER)
_NUMBER = re.compile(r"[#(]?-?\d[\d .,:/%)-]*")
# Neither an empty row of a spreadsheet nor a ruled line.
_FILLED = re.compile(r"[^-=:+,;|\"\s]")

# The first of these wins a tie, since a cell is likelier to hold a comma than a tab.
_DELIMITERS = "\t|;,"
# The layout is judged from the top of the table, so that a long one costs no more.
_ROWS_JUDGED = 40
_MOST_COLUMNS = 16
_MOST_TITLE_ROWS = 5
_LONGEST_CELL = 2 * limits.MAX_WORD_LENGTH


class Table(NamedTuple):
    entries: list[str]
    headings: list[str]
    # The first few values of each column that is left out.
    other_columns: list[str]


def read_table(lines: Sequence[str]) -> Table | None:
    """None if the lines are no table, or only a list of words that wraps."""
    top = [index for index, line in enumerate(lines[: 3 * _ROWS_JUDGED]) if _FILLED.search(line)]
    del top[_ROWS_JUDGED:]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in lines[index] for index in top))
    if any(lines[index].count(delimiter) > _MOST_COLUMNS for index in top[:2]):
        return None
    rows = list(map(_judged_cells, _split([lines[index] for index in top], delimiter)))
    start, has_header = _find_start(rows)
    data_start = start + has_header
    body = rows[data_start:]
    if len(body) < 2 or (not has_header and sum(len(row) > 1 for row in body) < 0.8 * len(body)):
        return None

    columns = _columns(body)
    if len(columns) == 1 and not has_header:
        return None
    chosen = _named_columns(rows[start]) if has_header else []
    if not chosen:
        chosen = [index for index, values in columns.items() if _holds_words(values, len(body))]
        if len(chosen) != 1:
            # Rows of nothing but words are a list that wraps, but many pairs may be translations.
            is_mixed = 0 < len(chosen) < len(columns) and len(body) >= 3
            if has_header or is_mixed or (len(chosen) == 2 and len(body) >= 8):
                raise _ambiguous(top[start] + 1, lines[top[start]])
            return None
    data = _split(lines[top[data_start] :], delimiter)
    return Table(
        [row[index] for index in chosen for row in data if index < len(row)],
        [lines[index] for index in top[:data_start]],
        [", ".join(values[:3]) for index, values in columns.items() if index not in chosen],
    )


def _split(lines: Sequence[str], delimiter: str) -> list[list[str]]:
    text = StringIO("\n".join(lines))
    try:
        return list(csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        # A stray quote must not swallow the rows after it.
        return list(csv.reader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE))


def _judged_cells(cells: list[str]) -> list[str]:
    return [cell[:_LONGEST_CELL].strip(' "*').lower() for cell in cells[:_MOST_COLUMNS]]


def _find_start(rows: Sequence[list[str]]) -> tuple[int, bool]:
    """The first row below any title, and whether it is a header."""
    is_full = [sum(map(bool, row)) > 1 for row in rows]
    if True not in is_full[:_MOST_TITLE_ROWS]:
        return 0, False
    start = is_full.index(True)
    has_header = _is_header(rows[start], rows[start + 1 :])
    # Where later rows have gaps too, a first row with one cell is no title.
    return (start if has_header or all(is_full[start:]) else 0), has_header


def _is_header(row: list[str], below: Sequence[list[str]]) -> bool:
    names = [cell for cell in row if cell]
    known = sum(any(header.fullmatch(name) for header in _HEADERS) for name in names)
    if 2 * known > len(names) or (len(names) == 2 and _named(row, _WORD_HEADER)):
        return True
    # "Level" or "name" may well be somebody's first word, so the columns must bear it out.
    others = {
        index: values
        for index, values in _columns(below).items()
        if index < len(row) and not _holds_words(values, len(below))
    }
    names_numbers = any(
        _are_numbers(values) and row[index] and not _NUMBER.fullmatch(row[index])
        for index, values in others.items()
    )
    names_others = bool(others) and not any(
        row[index] in values or _NUMBER.fullmatch(row[index]) for index, values in others.items()
    )
    return names_numbers or (known > 0 and names_others)


def _named_columns(header: list[str]) -> list[int]:
    return _named(header, _WORD_HEADER) or _named(header, _LIKELY_HEADER)


def _named(header: list[str], names: re.Pattern[str]) -> list[int]:
    return [index for index, name in enumerate(header) if names.fullmatch(name)]


def _columns(rows: Sequence[list[str]]) -> dict[int, list[str]]:
    """The values of each column that has any."""
    columns = (list(filter(None, column)) for column in zip_longest(*rows))
    return {index: values for index, values in enumerate(columns) if values}


def _holds_words(values: list[str], row_count: int) -> bool:
    """Not ids, nor a few tags over and over, nor definitions."""
    if len(values) < max(2, row_count / 2):
        return True
    are_tags = len(set(values)) <= 0.75 * len(values)
    sentences = sum(len(value) > limits.MAX_WORD_LENGTH or value.count(" ") > 3 for value in values)
    return not (_are_numbers(values) or are_tags or sentences > len(values) / 2)


def _are_numbers(values: list[str]) -> bool:
    return all(map(_NUMBER.fullmatch, values))


def _ambiguous(number: int, line: str) -> Invalid:
    text = clean_line(line[:_LONGEST_CELL])
    return Invalid(
        "ambiguous_words",
        f"Line {number}, “{text}”, has several columns, and it is unclear which holds the words. "
        "Keep one column, or put a first row that names it “word”.",
        pointer="/words",
        params={"line": number, "text": text},
    )
