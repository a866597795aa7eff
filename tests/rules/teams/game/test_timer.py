import msgspec
import pytest

from cipherday.rules import teams
from tests.rules.teams.table import NOW, guess_for, send, sit, started, with_clues


def running(white=2, **settings):
    """Black has sent its clues at NOW, and w1 is still writing."""
    return send(started(white, timer="enforced", **settings), "black")


@pytest.mark.parametrize("back_after", [20, 29, 31, 3600])
def test_an_outage_leaves_time_to_send(back_after):
    back = NOW + back_after
    room = teams.settle(running(), back, up_since=back)
    assert teams.settle(room, back + 10, up_since=back) is room
    assert send(room, "white", now=back + 10).turn("white").timed_out is False
    assert teams.settle(room, back + 15, up_since=back).turn("white").timed_out


def test_the_time_given_back_counts_from_when_the_room_is_next_seen():
    room = teams.settle(running(), NOW + 500, up_since=NOW + 40)
    assert (room.phase, room.clue_deadline) == ("clues", NOW + 515)


def test_a_second_outage_is_allowed_for_too():
    room = teams.settle(running(timer_seconds=5), NOW + 40, up_since=NOW + 40)
    assert teams.settle(room, NOW + 60, up_since=NOW + 50).clue_deadline == NOW + 75


@pytest.mark.parametrize(("seconds", "up_since"), [(5, NOW - 1), (5, NOW + 0.1), (30, NOW + 15)])
def test_an_outage_that_left_enough_time_changes_nothing(seconds, up_since):
    room = teams.settle(running(timer_seconds=seconds), NOW + seconds, up_since)
    assert room.turn("white").timed_out


@pytest.mark.parametrize("leaves_first", [True, False])
def test_it_waits_for_an_empty_seat_and_starts_afresh_for_the_replacement(leaves_first):
    room = started(timer="enforced")
    if leaves_first:
        room = send(teams.leave(room, "w1"), "black")
    else:
        room = teams.leave(send(room, "black"), "w1")
    room = teams.settle(room, NOW + 100)
    assert (room.phase, room.clue_deadline) == ("clues", None)
    assert teams.settle(sit(room, "new", "white"), NOW + 100).clue_deadline == NOW + 130


def test_a_teammate_who_takes_over_gets_it_afresh():
    room = teams.settle(teams.leave(running(3), "w1"), NOW + 29)
    assert (room.turn("white").encryptor_id, room.clue_deadline) == ("w2", NOW + 59)


@pytest.mark.parametrize("other", ["w2", "b1"])
def test_it_goes_on_when_anyone_else_leaves(other):
    assert teams.settle(teams.leave(running(), other), NOW + 29).clue_deadline == NOW + 30


def out_of_time():
    room = running()
    draft = ["fine", f"my {room.white.keywords[0]}", ""]
    return teams.settle(teams.draft_clues(room, "w1", 1, draft), NOW + 30)


def test_an_illegal_draft_is_remembered_until_the_next_clues():
    room = out_of_time()
    assert [(clue.index, clue.code) for clue in room.time_out.refused] == [(1, "clue_has_keyword")]
    room = guess_for(guess_for(room, "white", True), "black", True)
    assert (room.time_out.round, room.time_out.team) == (1, "white")
    assert with_clues(room).time_out is None


def test_an_erased_players_refused_draft_goes_with_them():
    room = out_of_time()
    assert b"my " in msgspec.json.encode(room)
    assert b"my " not in msgspec.json.encode(teams.erase(room, "w1"))
