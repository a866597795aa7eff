"""Every bundled keyword against everyday phrases, judged by a much simpler reading of the rule."""

import re
from pathlib import Path

import pytest

from cipherday.rules.teams.game.clue_checks import fault
from cipherday.rules.teams.words.bundled import BUNDLED

UNACCENTED = str.maketrans("àâçéèêëîïôùû", "aaceeeeiiouu")
IRREGULAR_PLURALS = {"leaves": "leaf", "journaux": "journal"}


def plain_words(text):
    words = re.findall(r"\w+", text.lower().translate(UNACCENTED))
    return " ".join(IRREGULAR_PLURALS.get(word, word) for word in words)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_phrase_is_refused_just_when_it_has_the_keyword(language):
    path = Path(__file__).with_name("phrases") / f"{language}.txt"
    phrases = {phrase: plain_words(phrase) for phrase in path.read_text("utf-8").splitlines()}
    assert len(phrases) >= 300
    patterns = {word: re.compile(rf"\b{plain_words(word)}s?\b") for word in BUNDLED[language]}
    refused, naming = set(), set()
    for phrase, words in phrases.items():
        for keyword, pattern in patterns.items():
            if pattern.search(words):
                naming.add((keyword, phrase))
            if fault(0, phrase, code=(1, 4, 2), keywords=[keyword], language=language, used=set()):
                refused.add((keyword, phrase))
    assert refused == naming
    assert len(refused) > 50
