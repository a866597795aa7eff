from random import Random

import pytest

from cipherday.errors import Forbidden, Illegal, Invalid
from cipherday.rules import teams
from cipherday.rules.teams import limits
from tests.rules.teams.table import (
    finished,
    guess_for,
    lobby,
    play_round,
    refused,
    send,
    sit,
    started,
    trio,
    with_clues,
)

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize(
    ("player", "number", "target", "code", "kind"),
    [
        ("w2", 1, "black", "wrong_phase", Illegal),
        ("w2", 2, "white", "wrong_round", Illegal),
        ("w1", 1, "white", "own_code", Forbidden),
        ("b2", 1, "white", "no_interception_yet", Illegal),
        ("passer-by", 1, "white", "not_seated", Forbidden),
    ],
)
def test_guess_out_of_turn(player, number, target, code, kind):
    with refused(code, kind):
        teams.guess(with_clues(started()), player, number, target, [1, 2, 3], Random())


def test_guess_before_the_clues_are_shown():
    with refused("wrong_phase", Illegal):
        teams.guess(send(started(), "white"), "w2", 1, "white", [1, 2, 3], Random())


@pytest.mark.parametrize("code", [[1, 3, 1], [9, 9, 9], [0, 1, 2], [1, 2], [1, 2, 3, 4], []])
def test_impossible_code(code):
    with refused("invalid_team_code", Invalid) as caught:
        teams.guess(with_clues(started()), "w2", 1, "white", code, Random())
    assert caught.value.pointer == "/code"


def test_a_stray_tap_is_a_draft_that_any_eligible_teammate_confirms():
    room = teams.draft_guess(with_clues(started(3)), "w2", 1, "white", [4, None, None])
    assert room.phase == "white_code"
    drafts = [teams.view(room, id_)["drafts"]["guess"] for id_ in ("w3", "b1", None)]
    assert drafts == [[4, None, None], None, None]
    with refused("invalid_draft"):
        teams.draft_guess(room, "w2", 1, "white", [5, None, None])
    room = teams.guess(room, "w3", 1, "white", [4, 1, 2], Random())
    assert (room.phase, teams.view(room, "w2")["drafts"]["guess"]) == ("black_code", None)


def test_the_other_encryptor_helps_to_intercept_and_a_guess_is_final():
    room = teams.guess(with_clues(play_round(started())), "b2", 2, "white", [1, 2, 3], Random())
    assert teams.view(room, "b2")["you"]["is_encryptor"]
    assert teams.view(room, "b1")["sent"]["guess"] == [1, 2, 3]
    assert teams.view(room, None)["waiting_for"] == [
        {"action": "guess", "team": "white", "players": ["w1"]}
    ]
    with refused("already_guessed", Illegal):
        teams.guess(room, "b1", 2, "white", [3, 2, 1], Random())


def test_encryptors_rotate_in_uneven_teams():
    room, order = started(3, 2), []
    for _ in range(5):
        order.append(room.turn("white").encryptor_id + room.turn("black").encryptor_id)
        room = play_round(room)
    assert order == ["w1b1", "w2b2", "w3b1", "w1b2", "w2b1"]


def test_all_24_codes_are_drawn():
    room = lobby()
    codes = {teams.start(room, "w1", Random(seed)).turn("white").code for seed in range(300)}
    assert len(codes) == 24


def test_the_interceptor_has_no_keywords_code_or_clues():
    you = teams.view(trio(), "b1")["you"]
    assert (you["keywords"], you["code"], you["is_encryptor"]) == (None, None, False)
    with refused("not_encryptor", Forbidden):
        teams.send_clues(trio(), "b1", 1, list("abc"), 0)


def test_someone_without_a_seat_sees_no_secret():
    room = teams.chat(teams.draft_clues(started(), "w1", 1, ["half", "", ""]), "w2", "psst")
    seen = teams.view(room, "passer-by")
    assert (seen["you"]["keywords"], seen["you"]["code"], seen["chat"]) == (None, None, [])
    assert set(seen["drafts"].values()) == {None}
    assert seen["teams"]["white"]["keywords"] is None


def test_the_end_shows_the_last_round_the_notes_and_all_keywords():
    room = finished()
    seen = teams.view(room, None)
    assert seen["result"] == {"winner": "white", "reason": "miscommunications"}
    assert [played["black"]["miscommunicated"] for played in seen["rounds"]] == [True, True]
    for team in ("white", "black"):
        assert seen["teams"][team]["keywords"] == list(room.side(team).keywords)
        notes, last = seen["teams"][team]["notes"], seen["rounds"][-1][team]
        assert [notes[digit - 1][-1] for digit in last["code"]] == last["clues"]


def test_markup_stays_text():
    room = teams.chat(teams.rename(started(), "w2", MARKUP), "w2", MARKUP)
    seen = teams.view(send(send(room, "white", [MARKUP, "b", "c"]), "black"), "w1")
    assert seen["chat"] == [
        {"id": 1, "author": seen["teams"]["white"]["players"][1], "text": MARKUP}
    ]
    assert (seen["chat"][0]["author"]["id"], seen["chat"][0]["author"]["name"]) == ("w2", MARKUP)
    assert seen["shown_clues"]["clues"][0] == MARKUP


def test_an_encryptor_is_muted_until_their_own_code_is_revealed():
    for room in (started(), with_clues(started())):
        with refused("encryptor_muted", Forbidden):
            teams.chat(room, "w1", "hello")
    room = guess_for(room, "white", right=True)
    assert teams.chat(room, "w1", "hello").white.chat[0].text == "hello"
    with refused("encryptor_muted", Forbidden):
        teams.chat(room, "b1", "hello")


def test_chat_is_bounded():
    room = lobby()
    for number in range(limits.CHAT_LINES_KEPT + 5):
        room = teams.chat(room, "w1", str(number))
    assert [line.id for line in room.white.chat] == list(range(6, limits.CHAT_LINES_KEPT + 6))
    with refused("text_too_long"):
        teams.chat(room, "w1", "a" * (limits.MAX_CHAT_LINE_LENGTH + 1))
    with refused("chat_blank"):
        teams.chat(room, "w1", " \u200b ")


def test_changing_teams_does_not_open_their_earlier_chat():
    room = sit(teams.chat(lobby(), "w1", "our plan"), "b1", "white")
    room = teams.chat(room, "w1", "welcome")
    assert [line["text"] for line in teams.view(room, "b1")["chat"]] == ["welcome"]


def test_an_encryptor_may_chat_while_their_team_intercepts():
    with refused("encryptor_muted", Forbidden):
        teams.chat(with_clues(started()), "b1", "nobody intercepts in round 1")
    room = with_clues(play_round(started()))
    assert teams.chat(room, "b2", "3 first?").black.chat[0].text == "3 first?"
    for state, encryptor in ((room, "w2"), (guess_for(room, "black", False), "b2")):
        with refused("encryptor_muted", Forbidden):
            teams.chat(state, encryptor, "hello")
