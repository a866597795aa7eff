import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cipherday.errors import Invalid
from cipherday.rules.text import bounded_line, clean_line, normalized, strip_separators

FORMS = ["NFC", "NFKC", "NFKD"]
MARK_BOMB = "a" + "\u0344" * 16_000 + "\u0316" * 16_000


@pytest.fixture
def normalizer_inputs(monkeypatch):
    """What reaches the standard library's quadratic normaliser."""
    inputs, normalize = [], unicodedata.normalize

    def spy(form, text):
        inputs.append(text)
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", spy)
    return inputs


@given(st.sampled_from(FORMS), st.lists(st.text(max_size=29)).map("a".join))
def test_normalized_agrees_with_the_standard_library(form, text):
    assert normalized(form, text) == unicodedata.normalize(form, text)


def test_no_run_of_marks_reaches_the_normaliser_whole(normalizer_inputs):
    assigned = [c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c) != "Cn"]
    decomposable = [c for c in assigned if unicodedata.combining(c) or unicodedata.decomposition(c)]
    marks = [c for c in decomposable if unicodedata.combining(normalized("NFKD", c)[0])]
    assert {"\u0344", "\u0f73", "\uff9e"} < set(marks)
    for mark in marks:
        normalized("NFKD", mark * 100)
    assert max(map(len, normalizer_inputs)) == 30


def test_far_too_long_a_text_is_refused_unread(normalizer_inputs):
    with pytest.raises(Invalid) as caught:
        bounded_line(MARK_BOMB, 30)
    assert (caught.value.code, caught.value.params["length"]) == ("text_too_long", 32_001)
    assert normalizer_inputs == []


@pytest.mark.parametrize(
    "line",
    [
        "ệ" * 30,
        "한" * 30,
        "ᾂ" * 30,
        "👩\u200d👩\u200d👧\u200d👦 ❤\ufe0f 1\ufe0f\u20e3",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "می\u200cخواهم",
        "น้ำผึ้ง",
        "⠓⠑⠇⠇⠕",
        "\U0001fae9",
        "x" + "\u0316" * 29,
    ],
)
def test_real_text_is_kept_however_it_is_typed(line):
    typed = "\ufeff" + " " * 1000 + unicodedata.normalize("NFD", line) + "\u200e\r\n"
    assert bounded_line(typed, 30) == line


@pytest.mark.parametrize(
    "blank",
    [
        *"\u3164\u2800\ufe0f\uffa0\u115f\u1160\u034f\u17b4\u180b\u200d\u0301\u2065\ufffc",
        *"\U000e0100\U000e0041\U0001d159",
        "\u3164 \u2800\u200b\ufe0f\u00a0",
    ],
)
def test_text_that_shows_nothing_is_empty(blank):
    assert clean_line(blank) == clean_line(blank * 3) == ""


def test_a_gap_is_a_space_and_direction_marks_go():
    assert clean_line("\u3164Sam\u2800\u2800\u202eLee\u2066\u3164") == "Sam Lee"


@given(st.text(max_size=30))
def test_cleaning_twice_changes_nothing(text):
    assert clean_line(clean_line(text)) == clean_line(text)


def test_spaces_around_a_code_are_not_counted_against_it():
    assert strip_separators(" " * 1000 + "“12-3 45”\u200e" + "\n" * 1000) == "12345"
