"""Reading a pasted list. A line is a keyword unless it is marked as something else.

What could be read in two ways raises a question for the host, and is never guessed.
"""

import json
import re
from contextlib import suppress
from itertools import chain, pairwise

from cipherday.rules.teams import limits
from cipherday.rules.teams.words.questions import Reading, Reason
from cipherday.rules.teams.words.word_tables import Table, split

# A long list's layout is judged from its top, so that it costs little more than a short one.
_TOP = limits.MAX_OWN_WORDS
_ENOUGH_FOR_A_TRIO, _ENOUGH_FOR_TEAMS = limits.KEYWORDS_PER_TEAM, 2 * limits.KEYWORDS_PER_TEAM

# The first wins a tie, since a cell is likelier to hold a comma than a tab.
_SEPARATORS = (
    "\t|｜;；﹔︔؛፤⁏•,，、､﹐﹑︐︑،՝߸፣᠂᠈၊⸲⸴⹁⹉⹌꓾꘍꛵\U0001144d\U0001145a\U00016e97\U0001da87"
)
# What a spreadsheet writes, unlike the commas of "I, Robot" and "10,000 BC".
_TABLE_SEPARATOR = re.compile(r"\t|\||;(?! )|,(?! |(?<=\d,)\d{3}\b)")
_PADDING = ' \t,;"'
_RULING = "-=:+|" + _PADDING

_COMMENT = re.compile(
    r"(?m)(^ *+(?:#++(?: (?! *+[|,;])|$)|```|<!--|/\* |sep=.$).*|(?<!\S)//(?: .*|$))"
)
_HEADING = re.compile(r"(?m)^(.*[:：][ \t,;\"]*+$|.++(?=\n *+(?:={3,}+|-{3,}+) *+$))")
# These may be headings: "My words" on the first line, and "Easy:" before a row of words.
_LIST_NAME = re.compile(r"(?i)(?:\w++ ){0,3}(?:(?:key)?words|mots)|word|mot")
_LABEL = re.compile(r"(?m)^([^:,\n]++: )(?=[^,\n]++,[^,\n]++,)")

# In each mark, the keyword is the last group that matched.
_BULLET = re.compile(r"(?:[-–—*+] ++(?:\[[ xX]\] )?|[=·•◦▪‣●○■-])(.+)")
_NUMBERING = re.compile(r"\(?\d{1,5}(?:[.)](?!\d)| [-–—] )(.+)")
_COUNTING = re.compile(r"#?(\d{1,5}):? (.+)")
_QUOTES = re.compile(r"\*\*(.+)\*\*|[\"'“„‘«「`](.+)[\"'”“’»」`]")
# "anchor#easy" and "anchor [ancre]", but not "C#" or "Symphony #5".
_TAG = re.compile(r"(?s)(.+?)(?:# ?(?<![A-G]# )[^\W\d].*|\[[^\[\]]*+\])")


def read(reading: Reading) -> list[str]:
    text = "\n".join(reading.lines)
    if (items := _json_items(text)) is not None:
        return items
    # An array as Python or JavaScript writes it loses its brackets.
    text = re.sub(r"(?s)\A(\s*+)\[(\s*+['\"].*)\]\s*\Z", r"\1\2", text)
    lines = _without_headings(_cut(_COMMENT, text, "comment", reading), reading)
    entries = list(filter(None, map(str.strip, _entries(lines, reading))))
    for mark in (_BULLET, _NUMBERING, _COUNTING, _QUOTES, _TAG):
        if _is_removed(mark, entries[:_TOP], reading):
            entries = [
                m[m.lastindex or 0].strip() if (m := mark.fullmatch(e)) else e for e in entries
            ]
    return entries


def _json_items(text: str) -> list[str] | None:
    """An array is taken item by item."""
    with suppress(ValueError, RecursionError):
        value = json.loads(text)
        items = next(iter(value.values())) if isinstance(value, dict) and len(value) == 1 else value
        if isinstance(items, list) and set(map(type, items)) <= {str}:
            return items
    return None


def _cut(pattern: re.Pattern[str], text: str, reason: Reason, reading: Reading) -> str:
    parts = pattern.split(text)
    reading.drop(reason, parts[1::2])
    return "".join(parts[::2])


def _without_headings(text: str, reading: Reading) -> list[str]:
    """A line is a heading only if it is marked as one."""
    text = _cut(_HEADING, text, "heading", reading)
    if (label := _LABEL.search(text)) and reading.ask("heading", label[1]):
        text = _cut(_LABEL, text, "heading", reading)
    spaced = text.split("\n")
    lines = [line for line in spaced if line.strip().strip(_RULING)]
    if len(lines) > 1 and _stands_alone(reading.lines[spaced.index(lines[0]) :], len(lines)):
        reading.drop("heading", [lines.pop(0)])
    is_named = len(lines) > 1 and _LIST_NAME.fullmatch(lines[0].strip(_PADDING))
    if is_named and reading.ask("heading", lines[0]):
        reading.drop("heading", [lines.pop(0)])
    return lines


def _stands_alone(lines: list[str], count: int) -> bool:
    """Whether the top line is one cell above a blank line, in a list that is not double-spaced."""
    title, below, *rest = (line.strip(_PADDING) for line in lines[:_TOP])
    is_double_spaced = count >= _ENOUGH_FOR_A_TRIO and not any(map(all, pairwise(rest)))
    return not below and not is_double_spaced and set(title).isdisjoint(_SEPARATORS)


def _entries(lines: list[str], reading: Reading) -> list[str]:
    """A line is a keyword, unless the lines form a table or are too few. In doubt, ask."""
    if not (separator := _commonest_separator(lines[:_TOP])):
        return lines
    rows, answers = split(lines, separator), reading.answers
    widths = [len(row) - row.count("") for row in rows]
    wide = [index for index, width in enumerate(widths) if width > 1]
    if not wide:
        # A spreadsheet's one column: quoted, or with a separator at its end.
        return lines if answers.split is False else list(chain.from_iterable(rows))

    table, example = Table(rows, wide[0]), lines[wide[0]]
    is_saved = _TABLE_SEPARATOR.search(example.strip(" ,;")) is not None
    is_common = 2 * len(wide) > len(widths)
    is_table = len(rows) > wide[0] + 2 and is_saved and (is_common or bool(table.named))
    if answers.split or (len(lines) < _ENOUGH_FOR_A_TRIO and not is_table):
        return _cells(rows, separator, reading)
    if answers.split is False:
        return lines
    if answers.column:
        return table.read(answers.column - 1, lines[0], reading)
    if is_table and table.word_column is not None:
        return table.read(table.word_column, lines[0], reading)
    # "Crazy, Stupid, Love" is a title. A tab or a fourth part suggests a row of keywords.
    has_row = separator == "\t" or max(widths) >= limits.KEYWORDS_PER_TEAM
    if len(lines) >= _ENOUGH_FOR_TEAMS and not is_common and not has_row:
        return lines
    columns = max(table.columns, default=-1) + 1 if is_common else 0
    raise reading.question("separators", example, columns=columns)


def _commonest_separator(lines: list[str]) -> str | None:
    """The separator that most lines have. At the start of a line, it may be a bullet."""
    insides = [line.lstrip(" ")[1:] for line in lines]
    found = filter("".join(insides).__contains__, _SEPARATORS)
    return max(found, key=lambda mark: sum(mark in line for line in insides), default=None)


def _cells(rows: list[list[str]], separator: str, reading: Reading) -> list[str]:
    """Every cell. Whether a second kind of separator splits too is for the host to say."""
    cells = list(chain.from_iterable(rows))
    others = _SEPARATORS.replace(separator, "")
    other = re.compile(f"[{others}]")
    mixed = next(filter(other.search, cells), None)
    if mixed and reading.ask("separators", mixed, columns=0):
        return other.split(others[0].join(cells))
    return cells


def _is_removed(mark: re.Pattern[str], entries: list[str], reading: Reading) -> bool:
    """A mark goes if the entries have it throughout. If most do, or it is a tag, ask."""
    marked = list(filter(None, map(mark.fullmatch, entries)))
    if not marked or (mark is not _TAG and 2 * len(marked) < len(entries)):
        return False
    # "7 wonders" and "12 monkeys" start with numbers, but do not count.
    steps = (int(b[1]) - int(a[1]) for a, b in pairwise(marked))
    if mark is _COUNTING and 2 * list(steps).count(1) < len(marked):
        return False
    is_throughout = mark is not _TAG and len(marked) == len(entries)
    return is_throughout or not reading.ask("marks", marked[0].string)
