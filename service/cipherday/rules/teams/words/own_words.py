"""A host's own keywords: as many of a pasted list's distinct words as a room may hold."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from cipherday.errors import Invalid
from cipherday.rules.teams import limits
from cipherday.rules.teams.words.word_layout import Layout, Reason, read_layout
from cipherday.rules.text import clean_line, normalized

# Only so much of a list is checked word by word, which is plenty to fill a room.
_MOST_ENTRIES_CHECKED = 750
_MOST_CHARACTERS_CHECKED = 15_000
# With room for a tag or a comment. Anything longer is not read.
_LONGEST_ENTRY = 4 * limits.MAX_WORD_LENGTH
_EXAMPLES_PER_REASON = 10

_ALPHANUMERIC = re.compile(r"[^\W_]")
# What two spellings of one word may differ in.
_UNSPOKEN = re.compile(r"[ '’‘ʼ‐-—-]|[.!?]$")


@dataclass(frozen=True)
class WordList:
    words: tuple[str, ...]
    # Entries that there was no room for. They were not checked, so some may be no words.
    left_over: int
    dropped: dict[Reason, list[str]]


def parse(pasted: str | Sequence[str], rng: Random | None = None) -> tuple[str, ...]:
    """The distinct words. Of too long a list, a sample drawn by `rng`, or else the first."""
    return _read(pasted, rng).words


def preview(pasted: str | Sequence[str]) -> dict[str, Any]:
    read = _read(pasted, None)
    return {
        "words": read.words,
        "word_count": len(read.words) + read.left_over,
        "is_sampled": read.left_over > 0,
        "dropped": [
            {"text": _excerpt(text), "reason": reason}
            for reason, texts in read.dropped.items()
            for text in texts[:_EXAMPLES_PER_REASON]
        ],
        "dropped_count": sum(map(len, read.dropped.values())),
    }


def _read(pasted: str | Sequence[str], rng: Random | None) -> WordList:
    layout = read_layout(pasted if isinstance(pasted, str) else "\n".join(pasted))
    counts = Counter(layout.entries)
    entries = list(counts)
    repeats = [entry for entry, count in counts.items() if count > 1]
    dropped = dict(layout.dropped)
    dropped |= {"repeat": repeats, "too_long": [], "no_word": []}
    overflows = not _fits(len(entries), len("".join(entries).encode(errors="replace")))

    words: list[str] = []
    checked = size = 0
    for word, reason in _checked(layout, _shuffled(entries, rng) if rng and overflows else entries):
        if reason:
            dropped[reason].append(word)
        else:
            size += len(word.encode())
            if not _fits(len(words) + 1, size):
                break
            words.append(word)
        checked += 1
    # A sample leaves words out anyway. Otherwise the host expects them all, and must be told.
    if dropped["too_long"] and not (overflows and words):
        raise _too_long(dropped["too_long"][0])
    return WordList(tuple(words), len(entries) - checked, dropped)


def _fits(count: int, size: int) -> bool:
    return count <= limits.MAX_OWN_WORDS and size <= limits.MAX_OWN_WORD_BYTES


def _shuffled(entries: list[str], rng: Random) -> list[str]:
    # The system's source is too slow to ask for each word.
    return Random(rng.getrandbits(128)).sample(entries, min(len(entries), _MOST_ENTRIES_CHECKED))


def _checked(layout: Layout, entries: Iterable[str]) -> Iterator[tuple[str, Reason | None]]:
    """Each entry cleaned, with the reason to drop it, if any."""
    seen: set[str] = set()
    unaccented: set[str] = set()
    characters = 0
    for count, entry in enumerate(entries):
        entry = " ".join(entry.split())
        characters += min(len(entry), _LONGEST_ENTRY)
        if count == _MOST_ENTRIES_CHECKED or characters > _MOST_CHARACTERS_CHECKED:
            return
        word = layout.word_of(entry) if len(entry) <= _LONGEST_ENTRY else entry
        if len(word) > limits.MAX_WORD_LENGTH:
            yield word, "too_long"
        elif not _is_word(word):
            yield entry, "no_word"
        # Accents tell "pâte" from "pâté", but are often left off capitals.
        elif (key := _UNSPOKEN.sub("", word.casefold())) in seen or (
            word.isupper() and key in unaccented
        ):
            yield word, "repeat"
        else:
            seen.add(key)
            if not word.isascii():
                unaccented.add(normalized("NFKD", key).encode("ascii", "ignore").decode())
            yield word, None


def _is_word(text: str) -> bool:
    """An emoji is one too, even if it is newer than Python's tables."""
    if _ALPHANUMERIC.search(text):
        return True
    return text != "" and unicodedata.category(text[0]) in ("So", "Cn")


def _excerpt(text: str) -> str:
    return clean_line(text.strip()[: 2 * limits.MAX_WORD_LENGTH])


def _too_long(word: str) -> Invalid:
    start = clean_line(word[: limits.MAX_WORD_LENGTH])
    return Invalid(
        "word_too_long",
        f"“{start}…” is longer than {limits.MAX_WORD_LENGTH} characters. "
        "Shorten it, or separate the words with commas or line breaks.",
        pointer="/words",
        params={"word": start, "max": limits.MAX_WORD_LENGTH},
    )
