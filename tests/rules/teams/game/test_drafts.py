from hypothesis import given, settings
from hypothesis import strategies as st

from cipherday.errors import Forbidden, Invalid
from cipherday.rules import teams
from tests.rules.teams.table import refused, started, tied, with_clues

GUESSING, TIED = with_clues(started(3)), tied(started(3))


def test_two_teammates_tapping_different_rows_keep_both_picks():
    room = teams.edit_guess_draft(GUESSING, "w2", 1, "white", [(0, 4)])
    room = teams.edit_guess_draft(room, "w3", 1, "white", [(2, 1)])
    assert room.white.guess_draft == (4, None, 1)
    room = teams.edit_guess_draft(room, "w3", 1, "white", [(0, None), (2, None)])
    assert (room.white.guess_draft, room.white.draft_revision) == (None, 3)


def test_a_whole_draft_and_an_edit_work_together():
    room = teams.draft_keywords(TIED, "w1", ["anchor", "hony", "", ""])
    room = teams.edit_keyword_draft(room, "w2", [(1, "  honey ")])
    assert room.white.keyword_draft == ("anchor", "honey", "", "")
    assert teams.edit_keyword_draft(room, "w1", [(1, "honey")]) == room


def test_a_bad_edit_is_refused_with_its_place():
    for index in (-1, 3):
        with refused("invalid_draft", Invalid) as caught:
            teams.edit_guess_draft(GUESSING, "w2", 1, "white", [(0, 1), (index, 1)])
        assert caught.value.pointer == "/changes/1/index"
    with refused("invalid_draft", Invalid):
        teams.edit_guess_draft(GUESSING, "w2", 1, "white", [(0, 5)])
    with refused("own_code", Forbidden):
        teams.edit_guess_draft(GUESSING, "w1", 1, "white", [(0, 1)])
    with refused("text_too_long", Invalid) as caught:
        teams.edit_keyword_draft(TIED, "w1", [(3, "a" * 61)])
    assert caught.value.pointer == "/changes/0/word"


def edits(count, values):
    return st.lists(
        st.tuples(st.sampled_from(["w2", "w3"]), st.integers(0, count - 1), values), max_size=12
    )


def assert_nothing_is_lost(rooms, field, blank, edited, rng):
    """Each field holds its last edit, also for a client that gets the copies in any order."""
    expected = list(blank)
    for _, index, value in edited:
        expected[index] = value
    copies = [(room.white.draft_revision, getattr(room.white, field) or blank) for room in rooms]
    assert list(copies[-1][1]) == expected
    rng.shuffle(copies)
    shown = copies[0]
    for copy in copies:
        if copy[0] >= shown[0]:
            shown = copy
    assert list(shown[1]) == expected


@settings(derandomize=True, deadline=None, database=None)
@given(edits(3, st.none() | st.integers(1, 4)), st.randoms())
def test_no_interleaving_loses_a_digit(edited, rng):
    rooms = [GUESSING]
    for player, index, digit in edited:
        rooms.append(teams.edit_guess_draft(rooms[-1], player, 1, "white", [(index, digit)]))
    assert_nothing_is_lost(rooms, "guess_draft", (None,) * 3, edited, rng)


@settings(derandomize=True, deadline=None, database=None)
@given(edits(4, st.text("abé", max_size=3)), st.randoms())
def test_no_interleaving_loses_a_word(edited, rng):
    rooms = [TIED]
    for player, index, word in edited:
        rooms.append(teams.edit_keyword_draft(rooms[-1], player, [(index, word)]))
    assert_nothing_is_lost(rooms, "keyword_draft", ("",) * 4, edited, rng)
