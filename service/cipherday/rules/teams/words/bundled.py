"""The bundled keywords, which are also the words that computers know."""

from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files

from cipherday.rules.teams.state import Language
from cipherday.rules.teams.words.spelling import (
    ARTICLES,
    forms_of,
    is_form_of,
    key_of,
    without_article,
)

_LINES = files(__package__).joinpath("keywords.csv").read_text("utf-8").splitlines()
_PAIRS = [line.split(",") for line in _LINES[1:]]

BUNDLED: dict[Language, tuple[str, ...]] = {
    "en": tuple(english for english, _ in _PAIRS),
    "fr": tuple(french for _, french in _PAIRS),
}

_FORMS = {
    language: {form: word for word in words for form in forms_of(word)}
    | {key_of(word): word for word in words}
    for language, words in BUNDLED.items()
}
_TO_FRENCH = {key_of(english): french for english, french in _PAIRS}
_TO_ENGLISH = {key_of(french): english for english, french in _PAIRS}
# A host's own words need not be in the room's language, which only settles the doubtful ones.
_TRANSLATIONS: dict[Language, dict[str, str]] = {
    "en": _TO_ENGLISH | _TO_FRENCH,
    "fr": _TO_FRENCH | _TO_ENGLISH,
}


def translation(word: str, language: Language) -> str | None:
    return _TRANSLATIONS[language].get(key_of(word))


def is_translation(text: str, word: str, language: Language) -> bool:
    """Whether the text is nothing but the word's translation, with or without an article."""
    translated = translation(word, language)
    if translated is None:
        return False
    # The article must be of the same language: "a pain" is English, and not about bread.
    articles = ARTICLES["fr" if translated == _TO_FRENCH.get(key_of(word)) else "en"]
    return any(is_form_of(noun, translated) for noun in without_article(text, articles))


def bundled_form(word: str, language: Language) -> str | None:
    """The bundled keyword that this word spells, or is the plural of. Computers know no others."""
    return _FORMS[language].get(key_of(word))


# Every view of a room counts these.
@lru_cache(maxsize=128)
def known_words(words: tuple[str, ...], language: Language) -> Mapping[str, str]:
    """The words that computers know, one for each bundled keyword, which is its key."""
    return {known: word for word in words if (known := bundled_form(word, language))}
