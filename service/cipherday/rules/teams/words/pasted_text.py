"""Reading a pasted list. A line is a keyword unless it is marked as something else.

What could be read in two ways raises a question for the host, and is never guessed.
"""

import json
import re
from contextlib import suppress
from itertools import pairwise
from typing import Literal, NamedTuple

from cipherday.rules.teams import limits
from cipherday.rules.teams.words.questions import Answers, question
from cipherday.rules.teams.words.word_tables import Row, Table, split

Reason = Literal["heading", "comment", "column", "repeat", "too_long", "no_word"]
Dropped = list[tuple[str, Reason]]

_NEARLY_ALL = 0.8
_ENTRIES_JUDGED = 1000
# With fewer lines than a trio needs, lines must be split. With as many as teams need, none must.
_FEWEST_LINES, _ENOUGH_LINES = limits.KEYWORDS_PER_TEAM, 2 * limits.KEYWORDS_PER_TEAM

# The first wins a tie, since a cell is likelier to hold a comma than a tab.
_DELIMITERS = "\t|;•,"
_OTHER_SCRIPTS = str.maketrans(
    {"｜": "|"}
    | dict.fromkeys("；﹔︔؛፤⁏", ";")
    | dict.fromkeys("，、､﹐﹑︐︑،՝߸፣᠂᠈၊⸲⸴⹁⹉⹌꓾꘍꛵\U0001144d\U0001145a\U00016e97\U0001da87", ", ")
)
_PADDING = ' \t,;"'
_RULED = re.compile(r"[-=:+,;|\"\s]*")
_UNDERLINE = re.compile("={3,}|-{3,}")
_COMMENT = re.compile(r"(?:^(?:#++(?: (?! *+[|,;])|$)|```|<!--|/\* |sep=.$)|(?<!\S)//(?: |$)).*")
# "My words" on the first line, and "Easy:" before a row of words.
_LIST_NAME = re.compile(r"(?:(?:\w++ ){0,3}(?:(?:key)?words|mots)|word|mot)[,;\t]*", re.IGNORECASE)
_LABEL = re.compile(r"[^:,]++: (?=[^,]++,[^,]++,)")
# Any comma but a title's, as in "I, Robot" and "10,000 BC".
_TABLE_COMMA = re.compile(r",(?! |(?<=\d,)\d{3}\b)")

# Marks that go if every entry has one. The keyword is the last group that matched.
_BULLET = re.compile(r"(?:[-–—*+] ++(?:\[[ xX]\] )?|[=·•◦▪‣●○■-])(.+)")
_NUMBERING = re.compile(r"\(?\d{1,5}(?:[.)](?!\d)| [-–—] )(.+)")
_COUNTING = re.compile(r"#?(\d{1,5}):? (.+)")
_QUOTES = re.compile(r"\*\*(.+)\*\*|[\"'“„‘«「`](.+)[\"'”“’»」`]")
# "anchor#easy" and "anchor [ancre]", but not "C#" or "Symphony #5".
_TAG = re.compile(r"(.+?)(?:# ?(?<![A-G]# )[^\W\d].*|\[[^\[\]]*+\])")


class Entry(NamedTuple):
    line: int
    text: str


def read(pasted: str, answers: Answers) -> tuple[list[str], Dropped]:
    """The entries, and what was left out."""
    pasted = pasted.replace("\ufeff", "").replace("\0", "")
    if (items := _json_items(pasted)) is not None:
        return items, []
    dropped: Dropped = []
    lines = re.sub(r"(?s)\A\s*+\[(\s*+['\"].*)\]\s*\Z", r"\1", pasted).splitlines()
    entries = _split(_without_headings(lines, answers, dropped), answers, dropped, _DELIMITERS)
    for mark in (_BULLET, _NUMBERING, _COUNTING, _QUOTES, _TAG):
        entries = _without_mark(entries, mark, answers)
    return [entry.text for entry in entries], dropped


def _json_items(pasted: str) -> list[str] | None:
    with suppress(ValueError, RecursionError):
        value = json.loads(pasted)
        items = next(iter(value.values())) if isinstance(value, dict) and len(value) == 1 else value
        if isinstance(items, list) and all(isinstance(item, str) for item in items):
            return items
    return None


def _without_headings(lines: list[str], answers: Answers, dropped: Dropped) -> list[Entry]:
    entries = []
    for number, (line, below) in enumerate(pairwise([*lines, ""]), start=1):
        if comment := _COMMENT.search(line := line.strip(" ")):
            dropped.append((comment[0], "comment"))
            line = line[: comment.start()].rstrip()
        if _RULED.fullmatch(line):
            continue
        label = _LABEL.match(line) if len(lines) < _ENOUGH_LINES else None
        if line.rstrip(_PADDING).endswith((":", "：")) or _UNDERLINE.fullmatch(below.strip()):
            dropped.append((line, "heading"))
        elif label and _is_heading(Entry(number, label[0]), answers):
            dropped.append((label[0], "heading"))
            entries.append(Entry(number, line[label.end() :]))
        else:
            entries.append(Entry(number, line))
    if len(entries) > 1 and _stands_alone(entries, lines):
        dropped.append((entries.pop(0).text, "heading"))
    if (
        len(entries) > 1
        and _LIST_NAME.fullmatch(entries[0].text.strip('"'))
        and _is_heading(entries[0], answers)
    ):
        dropped.append((entries.pop(0).text, "heading"))
    return entries


def _is_heading(entry: Entry, answers: Answers) -> bool:
    if answers.has_heading is None:
        raise question("heading", *entry)
    return answers.has_heading


def _stands_alone(entries: list[Entry], lines: list[str]) -> bool:
    """Whether the top line is one cell above a blank line, in a list that is not double-spaced."""
    first, *rest = entries
    is_spaced = len(rest) > 2 and all(b.line - a.line > 1 for a, b in pairwise(rest))
    is_one_cell = set(first.text.strip(_PADDING)).isdisjoint(_DELIMITERS)
    return is_one_cell and not lines[first.line].strip(_PADDING) and not is_spaced


def _split(entries: list[Entry], answers: Answers, dropped: Dropped, marks: str) -> list[Entry]:
    """The entries as they are, or all their cells, or the column of words if they are a table."""
    texts = [text if text.isascii() else text.translate(_OTHER_SCRIPTS) for _, text in entries]
    counts = {mark: sum(mark in text[1:] for text in texts[:_ENTRIES_JUDGED]) for mark in marks}
    if not any(counts.values()) or answers.split is False:
        return entries
    delimiter = max(counts, key=counts.__getitem__)
    rows = [pair for pair in zip(entries, split(texts, delimiter), strict=True) if any(pair[1])]
    cells = [Entry(entry.line, cell) for entry, row in rows for cell in row if cell]
    wide = [index for index, (_, row) in enumerate(rows) if len(row) - row.count("") > 1]
    if not wide:
        # A spreadsheet's one column: quoted, or with a separator at its end.
        return cells
    top, is_common = wide[0], len(wide) >= _NEARLY_ALL * (len(rows) - min(wide[0], 1))
    is_prose = delimiter == "," and not any(map(_TABLE_COMMA.search, texts))
    table = Table([row for _, row in rows[top:]])
    is_table = len(rows) > top + 2 and (is_common or (table.has_header and not is_prose))
    column = answers.column - 1 if answers.column else None if is_prose else table.word_column
    if is_table and column is not None and not answers.split:
        start = top + table.has_header
        if start and not table.has_known_header and not _is_heading(rows[0][0], answers):
            start = 0
        return _column(rows, start, table, column, dropped)

    fits = all(
        len(entry.text) <= limits.MAX_WORD_LENGTH for entry, _ in map(rows.__getitem__, wide)
    )
    may_be_titles = is_prose and fits and not any(rows[i][0].text[0].islower() for i in wide)
    are_plain_words = (
        not (is_table and (table.has_header or table.numeric))
        and len({text for _, text in cells}) >= _NEARLY_ALL * len(cells)
        and (len(rows) < _ENOUGH_LINES or len(cells) > 2.5 * len(rows))
    )
    is_few = len(rows) < _FEWEST_LINES and not (is_table and table.has_header)
    if answers.split or is_few or (is_common and are_plain_words and not may_be_titles):
        if delimiter == "," and '"' not in "".join(texts):
            # Where even commas separate, so does every other mark.
            answers = answers._replace(split=True)
        return _split(cells, answers, dropped, marks.replace(delimiter, ""))
    is_odd = len(rows) >= max(_ENOUGH_LINES, 2 * len(wide)) and not is_table and delimiter != "\t"
    if is_odd and fits and all(len(rows[index][1]) <= 3 for index in wide):
        return entries
    columns = max(table.columns, default=0) + 1 if is_table else 0
    raise question("separators", *rows[top][0], columns=columns)


def _column(
    rows: list[tuple[Entry, Row]], start: int, table: Table, column: int, dropped: Dropped
) -> list[Entry]:
    """One column's cells. The rows above `start` are the header and any titles."""
    dropped += [(entry.text, "heading") for entry, _ in rows[:start]]
    dropped += [
        (", ".join(cells[:3]), "column") for i, cells in table.columns.items() if i != column
    ]
    return [Entry(e.line, row[column]) for e, row in rows[start:] if any(row[column : column + 1])]


def _without_mark(entries: list[Entry], mark: re.Pattern[str], answers: Answers) -> list[Entry]:
    texts = [text[: 4 * limits.MAX_WORD_LENGTH] for _, text in entries]
    if not any(map(mark.fullmatch, texts[:_ENTRIES_JUDGED])):
        return entries
    found = list(map(mark.fullmatch, texts))
    matches = list(filter(None, found))
    if 2 * len(matches) < len(entries) and mark is not _TAG:
        return entries
    # "7 wonders" and "12 monkeys" start with numbers, but do not count.
    if mark is _COUNTING and 2 * sum(
        int(b[1]) == int(a[1]) + 1 for a, b in pairwise(matches)
    ) < len(matches):
        return entries
    if len(matches) < len(entries) or mark is _TAG:
        if answers.keep_marks is None:
            raise question("marks", *entries[found.index(matches[0])])
        if answers.keep_marks:
            return entries
    return [
        Entry(entry.line, match[match.lastindex or 0].strip()) if match else entry
        for entry, match in zip(entries, found, strict=True)
    ]
