"""Lists as people save them. The simplest layouts are in test_words.py."""

import csv
import io
import json
import sys
import unicodedata
from random import Random

import pytest

from cipherday.errors import Invalid
from cipherday.rules import teams
from cipherday.rules.teams import limits
from cipherday.rules.teams.words.bundled import BUNDLED
from cipherday.rules.teams.words.own_words import parse, preview
from tests.rules.teams.table import lobby, refused

WORDS = ("anchor", "honey", "ice cream", "pâté", "C#", "1984", "piano", "熊猫", "zebra")
LEVELS = ("easy", "hard", "medium") * 3


def rows(template, top="", words=WORDS):
    """One line a word. The template may use {n}, {word} and {level}."""
    numbered = enumerate(zip(words, LEVELS, strict=False), start=1)
    return top + "".join(
        template.format(n=n, word=word, level=level, id=n * 37 % 11) + "\n"
        for n, (word, level) in numbered
    )


def many(count, letters="abcdefghijklmnopqrstuvwxyz", length=6):
    rng = Random(0)
    return list(dict.fromkeys("".join(rng.choices(letters, k=length)) for _ in range(count)))


LAYOUTS = {
    "header": rows("{n},{word}", "id,word\n"),
    "unknown header": rows("{id};{word}", "Nr;Begriff\n"),
    "no header": rows("{id},{word},{level}"),
    "tabs": rows("{word}\t{level}"),
    "tags first": rows("{level}\t{word}"),
    "named among words": rows("{n},hint {n},{word},other {n}", "#,Hint,Keyword,Translation\n"),
    "named pair": rows("{word},other {n}", "word,Übersetzung\n"),
    "partly known header": rows("{word},{level}", "Thing,Difficulty\n"),
    "quoted": rows('"{n}","{word}","one, or {n}"', '"id","word","notes"\r\n'),
    "cell of two lines": rows('{word},"one\nor {n}"', "word,notes\n"),
    "stray quote": rows('{word},"{level}', "word,level\n"),
    "definitions": rows("{word}\tthe thing that comes at place {n}, or so"),
    "ragged": "word,notes\n" + rows("{word}").replace("honey", "honey,sweet"),
    "title and header": rows("{n},{word},,", "Party pack,,,\n,,,\nid,word,,\n") + ",,,\n",
    "title over a table": rows("{word}\t{level}", "Party pack\n"),
    "padded title": rows("{word}\t{level}", "Pack\t\n"),
    "title over one column": rows("{word}", 'Party pack\n""\nword\n'),
    "trailing separators": rows("{word},", "word,\n"),
    "word of two lines": rows('{n},"{word}"').replace("ice cream", "ice\ncream"),
    "markdown table": rows("| {n} | {word} |", "## Pack\n\n| # | Word |\n|---|:--|\n"),
    "one column": rows("{word}", "Words\n"),
    "title": rows("{word}", "Our Decrypto list for Friday night, or later:\n"),
    "named title": rows("{word}", "My favourite words\n"),
    "long title": rows("{word}", "Board game night\n"),
    "long title over commas": "Board game night\n" + ", ".join(WORDS),
    "title set off": rows("{word}", "Friday night\nby Sam\n\n"),
    "underlined title": rows("{word}", "Friday\n======\n"),
    "labels": "Easy: " + ", ".join(WORDS[:4]) + "\nHard:\n" + ", ".join(WORDS[4:]),
    "comments": rows("{word}", "// mine, all mine\n#todo\n/* v2 */\n<!-- x -->\n#\n"),
    "comments after words": rows("{word} // {level}, or so") + "# the end",
    "hash tags": rows("{word} #{level}").replace("anchor #easy", "anchor#e"),
    "bracket tags": rows("{word}[{level}]"),
    "numbers": rows("{n} {word}"),
    "long numbers": rows("100{n}. {word}"),
    "numbers on one line": rows("{n} {word},").replace("\n", " "),
    "marks": rows("={word}", "# Pack\n\n"),
    "check boxes": rows("- [x] {word}"),
    "wrapped": "anchor, honey, ice cream\npâté, C#, 1984\npiano, 熊猫, zebra",
    "json": json.dumps({"words": WORDS}, ensure_ascii=False),
    "indented json": json.dumps({"words": WORDS}, ensure_ascii=False, indent=2),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_words_are_read(layout):
    assert parse(LAYOUTS[layout]) == WORDS


def test_a_first_group_of_words_is_no_title():
    assert parse("ice cream\nanchor\n\na\nb\nc\nd") == ("ice cream", "anchor", *"abcd")


def test_any_scripts_comma_separates():
    marks = [c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c) == "Po"]
    commas = [mark for mark in marks if "COMMA" in unicodedata.name(mark)]
    assert {"،", "，", "、"} < set(commas)
    assert [comma for comma in commas if parse(comma.join(WORDS)) != WORDS] == []


@pytest.mark.parametrize("name", ["Monsters, Inc.", "Huey, Dewey & Louie", "10,000 Maniacs"])
def test_a_name_keeps_its_comma(name):
    words = (*WORDS, name)
    table = io.StringIO()
    csv.writer(table).writerows(enumerate(words))
    as_json = json.dumps(words, ensure_ascii=False)
    for pasted in ("\n".join(words), list(words), table.getvalue(), as_json):
        assert parse(pasted) == words


@pytest.mark.parametrize(
    "words",
    [
        ("pâte", "pâté", "pate", "C", "C#", "C++", "ma", "má", "мой", "мои", "🍕", "㊗"),
        ("7 wonders", "12 monkeys", "101 dalmatians", "2001: A Space Odyssey", "3.14"),
        ("Symphony #5", "#1 fan", "F# minor", "AC/DC", "Mercury (planet)", "Mission: Impossible"),
        ("#love", "#food", "#travel", "#art"),
        ("Statue of Liberty", "Lord of the Rings", *WORDS),
        ("name", "level", "word", "type"),
    ],
)
@pytest.mark.parametrize("separator", ["\n", ", "])
def test_words_that_look_like_markup_or_repeats_are_kept(words, separator):
    assert parse(separator.join(words)) == words


@pytest.mark.parametrize(
    ("pasted", "line", "text"),
    [
        (rows("{word},other {n}", "// pairs\n"), 2, "anchor,other 1"),
        (rows("{word};other {n}", "en;fr\n"), 1, "en;fr"),
        (rows("{n}\t{word}\tother {n}"), 1, "1 anchor other 1"),
    ],
)
def test_a_table_with_two_columns_of_words_is_refused(pasted, line, text):
    with refused("ambiguous_words", Invalid) as caught:
        parse(pasted)
    assert caught.value.params == {"line": line, "text": text}


@pytest.mark.parametrize("blank", ["   ", "\n", [" "], "\u3164", "- \u115f", "// nothing"])
def test_a_blank_list_is_not_the_bundled_one(blank):
    with refused("too_few_words") as caught:
        lobby(words=blank)
    assert caught.value.params["count"] == 0


@pytest.mark.parametrize("empty", ["", [], [""]])
def test_an_empty_list_is_the_bundled_one(empty):
    assert teams.configure(lobby(words=WORDS), "w1", words=empty).settings.own_words == ()


@pytest.mark.parametrize(
    "words",
    [
        [*BUNDLED["fr"], *many(500 - len(BUNDLED["fr"]), length=12)],
        many(500, "абвгдежзиклмнопрст", 8),
        many(500, "กขคงจฉชซญดตถทนบป", 6),
    ],
    ids=["French", "Russian", "Thai"],
)
def test_500_ordinary_words_are_all_kept(words):
    assert len(words) == 500
    assert set(parse([*words, *words[:200]], Random(0))) == set(words)


def test_a_long_list_is_sampled_from_end_to_end():
    words = many(5_282)
    pasted = "\n".join(["an entry that is far too long for a keyword", *words])
    samples = [parse(pasted, Random(seed)) for seed in (1, 1, 2)]
    assert samples[0] == samples[1] != samples[2]
    assert len(set(samples[0]) & set(words)) == limits.MAX_OWN_WORDS
    assert 200 < len(set(samples[0]) & set(words[len(words) // 2 :])) < 300


def test_a_sample_is_bounded_in_bytes():
    sample = parse(many(500, "𠀀𠀁𠀂𠀃", 30), Random(0))
    assert len(sample) == limits.MAX_OWN_WORD_BYTES // 120


def test_a_preview_says_what_was_dropped_and_why():
    pasted = "// mine\nid,word\n1,anchor\n2,honey\n3,Anchor\n4,???\n"
    assert preview(pasted) == {
        "words": ("anchor", "honey"),
        "word_count": 2,
        "is_sampled": False,
        "dropped": [
            {"text": "id,word", "reason": "heading"},
            {"text": "// mine", "reason": "comment"},
            {"text": "1, 2, 3", "reason": "column"},
            {"text": "Anchor", "reason": "repeat"},
            {"text": "???", "reason": "no_word"},
        ],
        "dropped_count": 5,
    }


def test_a_preview_of_a_long_list_counts_it_all():
    words = many(3_000)
    seen = preview(["x" * 31, *words])
    assert (seen["words"], seen["word_count"]) == (tuple(words[:500]), len(words))
    assert seen["is_sampled"]
    assert seen["dropped"] == [{"text": "x" * 31, "reason": "too_long"}]
