"""Splitting lines into cells, and reading a table's column of words."""

import csv
import re
from itertools import zip_longest

from cipherday.rules.teams.words.questions import Reading

_WORD_HEADER = re.compile(r"\**(?:(?:key ?)?words?|mots?(?:[- ]cl[eé]s?)?)\**", re.IGNORECASE)
_NUMBER = re.compile(r"[#(]?-?\d[\d .,:/%)-]*")
_ROWS_JUDGED, _COLUMNS_JUDGED = 40, 16


def split(lines: list[str], separator: str) -> list[list[str]]:
    ended = [f"{line}\n" for line in lines]
    try:
        return list(csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # A stray quote must not swallow the rows after it.
        return [line.split(separator) for line in lines]


class Table:
    """Rows, of which the one at `top` is the first with several cells."""

    def __init__(self, rows: list[list[str]], top: int) -> None:
        self.rows, self.top = rows, top
        first, *below = (
            [cell.strip() for cell in row[:_COLUMNS_JUDGED]] for row in rows[top:][:_ROWS_JUDGED]
        )
        columns = (list(filter(None, cells)) for cells in zip_longest(*below))
        self.columns = {index: cells for index, cells in enumerate(columns) if cells}
        numeric = {i for i, cells in self.columns.items() if all(map(_NUMBER.fullmatch, cells))}
        self.named = [i for i, name in enumerate(first) if below and _WORD_HEADER.fullmatch(name)]
        likely = self.named or list(self.columns.keys() - numeric)
        # The column that is named for words, or else the only one that is not numbers.
        self.word_column = likely[0] if len(likely) == 1 else None
        above_numbers = [name for index, name in enumerate(first) if index in numeric and name]
        self.has_header = bool(self.named) or not all(map(_NUMBER.fullmatch, above_numbers))
        self.starts_with_data = bool(numeric) and not self.has_header

    def read(self, column: int, first_line: str, reading: Reading) -> list[str]:
        """One column's cells. Only a header that names the words is left out without asking."""
        start = self.top + self.has_header or int(not self.starts_with_data)
        if start and (self.top or not self.named) and not reading.ask("heading", first_line):
            start = 0
        reading.drop("heading", (",".join(row) for row in self.rows[:start]))
        reading.drop("column", (", ".join(c[:3]) for i, c in self.columns.items() if i != column))
        return [row[column] for row in self.rows[start:] if column < len(row)]
