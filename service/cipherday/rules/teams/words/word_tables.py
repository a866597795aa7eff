"""Splitting lines into cells, and finding a table's column of words."""

import csv
import re
from itertools import zip_longest

_WORD_NAME = re.compile(r"(?:key ?)?words?|mots?(?:[- ]cl[eé]s?)?", re.IGNORECASE)
_OTHER_NAME = re.compile("id|name|nom|tit[lr]e|terme?|level|en|fr|english|french", re.IGNORECASE)
_NUMBER = re.compile(r"[#(]?-?\d[\d .,:/%)-]*")

Row = list[str]


def split(lines: list[str], delimiter: str) -> list[Row]:
    """One row for each line. A quoted cell that runs over several leaves the later ones empty."""
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    try:
        for row in reader:
            rows += [row, *[[]] * (reader.line_num - len(rows) - 1)]
    except csv.Error:
        # A stray quote must not swallow the rows after it.
        rows = [line.split(delimiter) for line in lines]
    return [[cell.strip() for cell in row] for row in rows]


class Table:
    """Rows judged by their top, so that a long table costs no more."""

    def __init__(self, rows: list[Row]) -> None:
        first, *below = (row[:16] for row in rows[:40])
        columns = {i: list(filter(None, cells)) for i, cells in enumerate(zip_longest(*below))}
        self.columns = {index: cells for index, cells in columns.items() if cells}
        self.numeric = {
            i for i, cells in self.columns.items() if all(map(_NUMBER.fullmatch, cells))
        }
        names = {index: cell.strip("* ") for index, cell in enumerate(first) if cell}
        named = [index for index, name in names.items() if _WORD_NAME.fullmatch(name)]
        others = sum(bool(_OTHER_NAME.fullmatch(name)) for name in names.values())
        self.has_known_header = bool(named) or 2 * others >= len(first)
        self.has_header = self.has_known_header or any(
            index in self.numeric and not _NUMBER.fullmatch(name) for index, name in names.items()
        )
        likely = named or list(self.columns.keys() - self.numeric)
        # The column that is named for words, or else the only one that is not numbers.
        self.word_column = likely[0] if len(likely) == 1 else None
