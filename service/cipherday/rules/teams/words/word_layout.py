"""Telling the entries of a pasted list from its titles, comments and markup.

A list can hold 30,000 entries, so this works on the whole text at once, and leaves the
cleaning of each entry until it is wanted.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from cipherday.rules.teams import limits
from cipherday.rules.teams.words.word_tables import WORD_NAMES, read_table
from cipherday.rules.text import clean_line

Reason = Literal["heading", "comment", "column", "repeat", "too_long", "no_word"]

# Other scripts' marks, under the one that they stand for.
_EQUIVALENTS = {
    ",": "，、､﹐﹑︐︑،՝߸፣᠂᠈၊⸲⸴⹁⹉⹌꓾꘍꛵\U0001144d\U0001145a\U00016e97\U0001da87",
    ";": "；﹔︔؛፤⁏",
    "|": "｜",
    "": "\ufeff\0",
}
_SEPARATORS = ",;|\t•"
# Stands in for a comma within an entry while the text is split.
_INNER_COMMA = "\0"

# Each pattern starts with a literal, which `re` finds fast, and then looks behind it.
_COMMENTS = r"#(?<!\S#)(?:#| (?! *+[|,;])|(?=\n)).*|/(?<!\S/)[/*].*|<!--.*|```[a-z]*+(?=\n)"
_COMMENT = re.compile(f"({_COMMENTS})")
_COMMENT_OR_HASHTAG = re.compile(rf"({_COMMENTS}|#(?<=\n#)[^\W\d].*)")
# "Animals:" on a line of its own or before a row of words, and a spreadsheet's "sep=;".
_LABEL = re.compile(
    r"\n([^\n:]{1,80}+:(?:[ \[,;\t]*+(?=\n)|(?<=\":) ?\[|(?= (?:[^,:\n]++,){2}))|sep=.(?=\n))"
)
# Up to three phrases, set off from the rest by an empty row.
_PHRASE = r"[^\s,;|]++ [^\n,;|\t]++[,;\t]*+"
_TITLE_BLOCK = re.compile(rf'\s*+({_PHRASE}(?:\n{_PHRASE}){{0,2}})\n[,;\t" ]*+\n')
_TITLE = re.compile(
    rf"(?:{WORD_NAMES})|.*\b(?:(?:key)?words|wordlist|mots|codenames|decrypto)\b.*"
    r"|liste? .+|.+ list",
    re.IGNORECASE,
)
_LONGEST_TITLE = 80
_LINES_COMPARED = 40
_UNDERLINE = re.compile("={3,}|-{3,}")

# Short enough to be one entry: `"Monsters, Inc."` among other cells, or a line of its own.
_QUOTED_WITH_COMMA = re.compile(r'("(?<![^\s,;\[]")(?=[^"\n]{3,30}+"(?![^\s,;\]]))[^",]++,[^"]*+")')
_LINE_WITH_COMMA = re.compile(r"(\n(?=[^\n]{3,36}+\n)(?:[^,\n]++,(?: |(?<=\d,)\d))++)")

# Any number in a list that counts; otherwise a bullet, a check box, or a short number with a mark.
_ROW_NUMBER = re.compile(r"^[(#]?(\d{1,5})(?:[.):]| )[-–— ]*")
_LIST_MARK = re.compile(
    r"^(?:[-–—*+=·•◦▪‣●○■]+(?: \[[ xX]\])?|\(?\d{1,3}(?:[.):](?!\d)| [-–—] ))\s*"
)
# "anchor#easy" and "anchor [ancre]", but not "C#" or "Symphony #5".
_TAG = re.compile(r"(?<=.)(?:#[^\W\d].*|\[[^\[\]]*\]$)")
_WRAPPING = " \"'“”„‘’«»「」[]{}*`"


@dataclass(frozen=True)
class Layout:
    entries: list[str]
    dropped: dict[Reason, list[str]]
    is_numbered: bool

    def word_of(self, entry: str) -> str:
        """A short entry cleaned, and without its number, bullet, quotes and tags."""
        text = clean_line(entry.replace(_INNER_COMMA, ","))
        if text.isalpha():
            return text
        if self.is_numbered:
            text = _ROW_NUMBER.sub("", text)
        text = _LIST_MARK.sub("", text.lstrip(_WRAPPING))
        return clean_line(_TAG.sub("", text).strip(_WRAPPING))


def read_layout(pasted: str) -> Layout:
    text = _with_plain_marks(pasted)
    text, titles = _without_title_block(text)
    is_hashtags = 2 * text.count("\n#") >= text.count("\n") - 1
    text, comments = _cut(_COMMENT if is_hashtags else _COMMENT_OR_HASHTAG, text)
    text, labels = _cut(_LABEL, text, "\n") if ":" in text or "sep=" in text else (text, [])
    lines = text.split("\n")[1:]
    if table := read_table(lines):
        cells, headings, columns = table
    else:
        headings, columns = _take_titles(lines), []
        cells = _cells(lines)
    entries = _without_row_numbers(list(filter(None, map(str.strip, cells))))
    dropped: dict[Reason, list[str]] = {
        "heading": titles + headings + labels,
        "comment": comments,
        "column": columns,
    }
    return Layout(entries, dropped, _is_numbered(entries))


def _with_plain_marks(text: str) -> str:
    """With ASCII separators, and a line feed before and after every line."""
    if not text.isascii() or "\0" in text:
        for plain, others in _EQUIVALENTS.items():
            for other in others:
                text = text.replace(other, plain)
    return "\n".join(["", *text.splitlines(), ""])


def _without_title_block(text: str) -> tuple[str, list[str]]:
    """Blank lines stay in its place, so that a refusal can give a line's number."""
    block = _TITLE_BLOCK.match(text)
    rest = text[block.end() :].strip() if block else ""
    if not block or "\n\n" in rest or sum(map(rest.count, "\n" + _SEPARATORS)) < 3:
        return text, []
    return "\n" * block[0].count("\n") + text[block.end() :], block[1].split("\n")


def _cut(pattern: re.Pattern[str], text: str, filler: str = "") -> tuple[str, list[str]]:
    parts = pattern.split(text)
    return filler.join(parts[::2]), parts[1::2]


def _take_titles(lines: list[str]) -> list[str]:
    """Blank the first lines if they name the list or its one column, and return them."""
    titles = []
    for index, line in enumerate(lines[:10]):
        name = line.strip(_SEPARATORS + _WRAPPING)
        if not name or _UNDERLINE.fullmatch(name):
            continue
        is_last = not any(lines[index + 1 :])
        if is_last or len(name) > _LONGEST_TITLE or any(mark in name for mark in _SEPARATORS):
            break
        if not _is_title(name, lines[index + 1 : index + _LINES_COMPARED]):
            break
        titles.append(line)
        lines[index] = ""
    return titles


def _is_title(line: str, below: list[str]) -> bool:
    if _TITLE.fullmatch(line) or _UNDERLINE.fullmatch(below[0]):
        return True
    # "Board game night" stands out above a game's worth of shorter entries.
    entries = [entry.split() for entry in "\n".join(below)[:2000].replace(",", "\n").split("\n")]
    lengths = [len(words) for words in entries if words]
    return len(lengths) >= 2 * limits.KEYWORDS_PER_TEAM and len(line.split()) > max(2, *lengths)


def _cells(lines: list[str]) -> list[str]:
    text = "\n" + "\n".join(lines)
    # With one entry a line, the odd comma is part of a name such as "Monsters, Inc."
    line_count = len(lines) - lines.count("")
    has_odd_comma = line_count >= 5 and 0 < 4 * text.count(",") <= line_count
    parts = (_LINE_WITH_COMMA if has_odd_comma else _QUOTED_WITH_COMMA).split(text)
    parts[1::2] = [part.replace(",", _INNER_COMMA) for part in parts[1::2]]
    text = "".join(parts)
    for separator in _SEPARATORS:
        text = text.replace(separator, "\n")
    return text.split("\n")


def _without_row_numbers(entries: list[str]) -> list[str]:
    """Drop every other entry if those count 1, 2, 3. Any other number, such as 1984, is a word."""
    counts = all(entry == str(row) for row, entry in enumerate(entries[::2], start=1))
    return entries[1::2] if counts else entries


def _is_numbered(entries: list[str]) -> bool:
    """Whether the entries start by counting, unlike "7 wonders" and "12 monkeys"."""
    top = entries[:20]
    numbers = [int(found[1]) for found in map(_ROW_NUMBER.match, top) if found]
    steps = sum(second == first + 1 for first, second in pairwise(numbers))
    return 2 * steps >= len(top)
