"""Text as people type and paste it, read at a cost that a sender cannot inflate."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from cipherday.errors import Invalid

# Unicode's Default_Ignorable_Code_Point property, as a character class: these draw nothing.
IGNORABLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_IGNORABLE = re.compile(f"[{IGNORABLE}]")
# Letters and symbols that are drawn as a gap: Hangul fillers, empty Braille and the like.
_GAP = re.compile("[\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U00016fe4\U0001d159]")
# Invisible characters that emoji sequences and some scripts need: joiners and flag tags.
_NEEDED = frozenset(["\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))])

# Unicode's bound on combining marks in a row (UAX #15). No language comes near it.
_LONGEST_RUN = 30
# `re` has no class for marks. This one holds them all, along with symbols.
_LONG_RUN = re.compile(rf"(?:[^\w\x00-\x7f]|[\uff9e\uff9f]){{{_LONGEST_RUN}}}")
# Cleaning joins at most four characters into one. The rest is room for invisible ones.
_MOST_SHRINKAGE = 8
_LONGEST_TYPED_CODE = 200


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """`unicodedata.normalize` in linear time.

    It sorts each run of combining marks in quadratic time, so a long run goes in pieces.
    """
    if len(text) <= _LONGEST_RUN or text.isascii():
        return unicodedata.normalize(form, text)  # noqa: TID251
    cuts = [0, *(run.end() for run in _LONG_RUN.finditer(text)), len(text)]
    pieces = (text[start:end] for start, end in pairwise(cuts))
    return "".join(unicodedata.normalize(form, piece) for piece in pieces)  # noqa: TID251


def clean_line(text: str) -> str:
    """One line with single spaces and no control or direction-changing characters.

    Empty if nothing would show. For text that is not known to be short, see `bounded_line`.
    """
    line = _single_spaced(text)
    if line.isascii() and line.isprintable():
        return line
    if not line.isprintable():
        line = "".join(filter(_is_kept, line))
    line = normalized("NFC", _single_spaced(_GAP.sub(" ", line)))
    return line if any(map(_is_visible, line)) else ""


def bounded_line(text: str, max_length: int, pointer: str | None = None) -> str:
    line = _single_spaced(text)
    if len(line) <= max_length * _MOST_SHRINKAGE:
        line = clean_line(line)
    if len(line) > max_length:
        raise Invalid(
            "text_too_long",
            f"This text has {len(line)} characters. Shorten it to {max_length}.",
            pointer=pointer,
            params={"length": len(line), "max": max_length},
        )
    return line


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


@lru_cache(maxsize=1024)
def _is_kept(char: str) -> bool:
    return unicodedata.category(char) not in ("Cc", "Cf", "Cs") or char in _NEEDED


@lru_cache(maxsize=1024)
def _is_visible(char: str) -> bool:
    """A mark does not count, since it needs a letter to sit on."""
    return unicodedata.category(char)[0] not in "MZ" and not _IGNORABLE.match(char)


def strip_separators(text: str) -> str:
    """A code without the spaces, dashes, quotes and invisible marks that people put around it.

    A text far too long to be a code loses only its spaces.
    """
    unspaced = "".join(text.split())
    if len(unspaced) > _LONGEST_TYPED_CODE:
        return unspaced
    return "".join(char for char in unspaced if not _is_separator(char))


def plain_code(typed: str) -> str:
    """A code of letters and digits in plain capitals, whatever keyboard it was typed on."""
    return strip_separators(normalized("NFKC", typed.strip()[:_LONGEST_TYPED_CODE])).upper()


def _is_separator(char: str) -> bool:
    return char in ".,;_/'\"·−" or unicodedata.category(char) in ("Pd", "Pi", "Pf", "Cf")
