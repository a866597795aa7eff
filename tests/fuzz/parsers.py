"""What must hold of each parser, whatever it is given."""

import struct
from collections import namedtuple
from contextlib import suppress
from random import Random

from cipherday.errors import Invalid
from cipherday.rules import text
from cipherday.rules.daily.colouring import parse_code
from cipherday.rules.daily.game import TRIES, Game, Joker, Mode, Status
from cipherday.rules.daily.scoring import outcome
from cipherday.rules.teams import limits
from cipherday.rules.teams.game import clue_checks
from cipherday.rules.teams.words import own_words
from cipherday.rules.teams.words.questions import Answers
from cipherday.store.players import packing
from cipherday.usecases.players.timezones import parse_zone

Parser = namedtuple("Parser", "decode check seeds")


def as_text(data):
    return data.decode(errors="ignore")


def check_text(typed):
    text.normalized("NFKC", typed)
    text.plain_code(typed)
    with suppress(Invalid):
        parse_zone(typed)
    with suppress(Invalid):
        code = parse_code(typed)
        assert len(code) == 5
        assert set(code) <= set("0123456789")
    with suppress(Invalid):
        clue = text.bounded_line(typed, limits.MAX_CLUE_LENGTH)
        assert clue == " ".join(clue.split())
        keywords = ["cat", "ice cream", "horse", clue[-5:]]
        fault = clue_checks.fault(
            0, clue, code=(3, 4, 2), keywords=keywords, language="en", used=set()
        )
        if fault and "word" in fault.params:
            assert fault.params["word"]
            assert fault.params["word"] in text.normalized("NFC", clue)


def check_words(pasted):
    with suppress(Invalid):
        words = own_words.parse(pasted, Random(0))
        assert len(set(words)) == len(words) <= limits.MAX_OWN_WORDS
        assert len("".join(words).encode()) <= limits.MAX_OWN_WORD_BYTES
        for word in words:
            assert 0 < len(word) <= limits.MAX_WORD_LENGTH
            assert text.clean_line(word) == word
    for answers in (Answers(), Answers(True, None, True, False), Answers(None, 2, False, True)):
        with suppress(Invalid):
            seen = own_words.preview(pasted, answers)
            assert seen["word_count"] >= len(seen["words"])
            # The page saves what it was shown as an array.
            assert own_words.parse(seen["words"]) == seen["words"]


def check_page(data):
    """Any bytes are taken as records. The last is left out, since none is ever stored in part."""
    records = []
    with suppress(struct.error):
        records.extend(packing.records(data))
    del records[-1:]
    page = b"".join(record for _, record in records)
    assert data.startswith(page)
    assert len(packing.with_hard_before_first_moves(page, True)) == len(page)
    for day, record in records[-1:]:
        assert packing.find_record(packing.with_record(page, record), day) == record
    for _, record in records:
        game = packing.unpack(record, "id", None, None)
        if could_be_played(game):
            assert packing.unpack(packing.pack(game), "id", None, None) == game
            counted = packing.counted_outcomes(record, range(256))
            assert counted == ([outcome(game)] if game.is_counted else [])


def could_be_played(game):
    rows, positions = game.guesses, [joker.position for joker in game.jokers]
    is_over = len(rows) >= TRIES or game.secret in rows
    return (
        all(len(code) == 5 for code in (game.secret, *rows))
        and game.secret not in rows[:-1]
        and is_over == (game.status is not Status.PLAYING)
        and (game.status is Status.FINISHED or game.secret not in rows)
        and set(positions) <= set(range(5))
        and all(joker.rows_before <= len(rows) - (game.secret in rows) for joker in game.jokers)
        and (game.started_ms or 0) < 2**32 * 1000
    )


TEXTS = [
    "a\u0344\u0316\u0f73\uff9e \u3164\ufe0f\u200d\u202e\ufdfa",
    "Two ice-creams, l’Œuf, ٣-٤-٢, 我喜欢猫, can't, les chevaux",
    "Europe / Pariss",
    "“１２-345”",
]
LISTS = [
    'Party pack,,\n,,\nid,word,level\n1,"Monsters, Inc.",easy\n2,pâté,easy\n3,C#,hard\n',
    "My words\n===\n// mine\n#x\n1 anchor#e\n2 honey [miel]\n3 a\u0344\u0316\n4 b, c\n5 熊猫\n",
    '{"words": ["a, b", "CAFE", "café"]}',
    "Easy: a، b，c; d\n| # | Word |\n|---|---|\n| 1 | x |\n- [x] y\tz\n",
]
GAMES = [
    Game(
        id="id", mode=Mode.DAILY, secret="75370", status=status, guesses=rows, jokers=(Joker(0, 1),)
    )
    for status, rows in (
        (Status.PLAYING, ("05234",)),
        (Status.FINISHED, ("05234", "75370")),
        (Status.FREE_PLAY, ("05234",) * 7),
    )
]
PARSERS = {
    "text": Parser(as_text, check_text, [seed.encode() for seed in TEXTS]),
    "words": Parser(as_text, check_words, [seed.encode() for seed in LISTS]),
    "packing": Parser(bytes, check_page, [packing.pack(game) * 3 for game in GAMES]),
}
