"""The bundled keywords, and drawing from a list without repeats."""

from importlib.resources import files
from random import Random

from cipherday.rules.teams.state import Language, RoomSettings
from cipherday.rules.teams.words.spelling import is_form_of, key_of, words_of

_LINES = files(__package__).joinpath("keywords.csv").read_text("utf-8").splitlines()
_PAIRS = [line.split(",") for line in _LINES[1:]]

BUNDLED: dict[Language, tuple[str, ...]] = {
    "en": tuple(english for english, _ in _PAIRS),
    "fr": tuple(french for _, french in _PAIRS),
}

_TO_FRENCH = {key_of(english): french for english, french in _PAIRS}
_TO_ENGLISH = {key_of(french): english for english, french in _PAIRS}
# A host's own words need not be in the room's language, which only settles the doubtful ones.
_TRANSLATIONS: dict[Language, dict[str, str]] = {
    "en": _TO_ENGLISH | _TO_FRENCH,
    "fr": _TO_FRENCH | _TO_ENGLISH,
}
_ARTICLES: dict[Language, tuple[str, ...]] = {
    "en": ("a", "an", "the"),
    "fr": ("le", "la", "l", "les", "un", "une", "des", "du", "de la", "de l"),
}


def translation(word: str, language: Language) -> str | None:
    return _TRANSLATIONS[language].get(key_of(word))


def is_translation(text: str, word: str, language: Language) -> bool:
    """Whether the text is nothing but the word's translation, with or without an article."""
    translated = translation(word, language)
    if translated is None:
        return False
    # The article must be of the same language: "a pain" is English, and not about bread.
    articles = _ARTICLES["fr" if translated == _TO_FRENCH.get(key_of(word)) else "en"]
    spaced = " ".join(words_of(text))
    nouns = [spaced.removeprefix(f"{article} ") for article in articles]
    return any(is_form_of(noun, translated) for noun in {spaced, *nouns})


def word_list(settings: RoomSettings) -> tuple[str, ...]:
    return settings.own_words or BUNDLED[settings.language]


def draw(
    words: tuple[str, ...], dealt: tuple[str, ...], count: int, rng: Random
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Draw words that were not dealt before. Returns them, and the words to avoid next time."""
    used = set(dealt)
    fresh = [word for word in words if word not in used]
    if len(fresh) >= count:
        drawn = tuple(rng.sample(fresh, count))
        return drawn, dealt + drawn
    repeats = rng.sample([word for word in words if word in used], count - len(fresh))
    drawn = tuple(rng.sample(fresh + repeats, count))
    return drawn, drawn
