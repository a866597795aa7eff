from random import Random

import msgspec
import pytest

from cipherday.errors import Forbidden, Illegal, Invalid
from cipherday.rules import teams
from cipherday.rules.teams import limits
from tests.rules.teams.table import (
    NOW,
    finished,
    guess_for,
    lobby,
    play_round,
    refused,
    sit,
    started,
    tied,
    trio,
    with_clues,
)


def test_the_creator_is_host_without_a_seat():
    you = teams.view(lobby(0, 0), "w1")["you"]
    assert (you["is_host"], you["team"]) == (True, None)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"timer_seconds": 4}, "timer_out_of_range"),
        ({"timer_seconds": 301}, "timer_out_of_range"),
    ],
)
def test_bad_settings(settings, code):
    with refused(code, Invalid):
        lobby(**settings)


def test_start_needs_the_host_and_enough_players_and_deals_once():
    with refused("not_host", Forbidden):
        teams.start(lobby(), "b1", Random())
    with refused("not_enough_players", Illegal) as caught:
        teams.start(lobby(3, 1), "w1", Random())
    assert caught.value.params == {"team": "black", "missing": 1}
    with refused("wrong_phase", Illegal):
        teams.start(started(), "w1", Random())


def test_a_full_team_takes_nobody():
    with refused("team_full", Illegal):
        sit(lobby(4, 2), "b1", "white")
    with refused("team_full", Illegal):
        sit(started(), "latecomer", "white")
    assert sit(lobby(4, 2), "w2", "white") == lobby(4, 2)


def test_changing_to_a_trio_unseats_the_last_to_sit():
    room = teams.configure(lobby(3, 2), "w1", variant="trio")
    assert [player["id"] for player in teams.view(room, None)["spectators"]] == ["w3", "b2"]


def test_changing_to_a_trio_moves_a_player_for_whom_the_other_team_has_a_seat():
    room = teams.configure(lobby(1, 2), "w1", variant="trio")
    assert (room.player_ids("white"), room.player_ids("black")) == (["w1", "b2"], ["b1"])


def test_shuffle_evens_out_the_teams():
    rooms = [teams.shuffle(lobby(4, 1), "w1", Random(seed)) for seed in range(20)]
    assert {len(room.player_ids("white")) for room in rooms} == {2, 3}
    assert {room.member("w1").team for room in rooms} == {"white", "black"}
    room = teams.shuffle(lobby(2, 1, variant="trio"), "w1", Random(0))
    assert (len(room.player_ids("white")), len(room.player_ids("black"))) == (2, 1)


def test_spectators_are_bounded_and_keep_no_player_out():
    room = lobby(0, 0)
    for number in range(limits.MAX_MEMBERS - 1):
        room = teams.enter(room, f"s{number}", "Spectator")
    with refused("room_full", Illegal):
        teams.enter(room, "late", "Late")
    room = sit(room, "late", "white")
    assert (len(room.members), room.player_ids("white")) == (limits.MAX_MEMBERS, ["late"])
    assert room.member("w1")


def test_rematch_keeps_settings_and_seats():
    before = started(timer="enforced", timer_seconds=90, language="fr")
    room = teams.rematch(finished(before), "w1")
    assert (room.phase, room.settings, room.members) == ("lobby", before.settings, before.members)
    room = teams.start(sit(sit(room, "w2", "black"), "b2", "white"), "w1", Random(1))
    assert (room.black.miscommunications, len(room.rounds), room.result) == (0, 1, None)
    assert not set(room.white.keywords) & set(before.white.keywords + before.black.keywords)


def test_the_host_can_abandon_any_game():
    for room in (started(), with_clues(started()), tied()):
        assert teams.abandon(room, "w1").phase == "lobby"


def test_the_role_passes_at_once_when_the_host_leaves():
    room = teams.enter(lobby(0, 0), "watcher", "Watcher")
    assert teams.leave(room, "w1").host_id == "watcher"
    assert teams.leave(sit(room, "b1", "black"), "w1").host_id == "b1"
    assert teams.enter(teams.leave(lobby(0, 0), "w1"), "next", "Next").host_id == "next"


@pytest.mark.parametrize("go", [teams.leave, teams.erase])
def test_the_role_passes_to_someone_who_is_here(go):
    room = teams.enter(lobby(), "watcher", "Watcher")
    assert go(room, "w1", {"w2"}).host_id == "b1"
    assert go(room, "w1", {"w2", "b1", "b2"}).host_id == "watcher"
    assert go(room, "w1", {"w2", "b1", "b2", "watcher"}).host_id == "w2"


def test_hand_over():
    assert teams.hand_over(lobby(), "w1", "b2").host_id == "b2"
    with refused("not_in_room"):
        teams.hand_over(lobby(), "w1", "stranger")


def test_a_claim_passes_after_a_minute_of_silence():
    room = teams.chat(teams.claim_host(lobby(), "b1", NOW), "w2", "are you there?")
    assert teams.next_deadline(room) == NOW + 60
    assert teams.settle(room, NOW + 59) is room
    assert teams.settle(room, NOW + 60).host_id == "b1"
    with refused("claim_pending"):
        teams.claim_host(room, "b2", NOW)


def test_a_claim_ends_when_the_host_moves_or_the_claimant_goes():
    room = teams.claim_host(lobby(), "b1", NOW)
    for after in (
        teams.keep_host(room, "w1"),
        teams.chat(room, "w1", "hi"),
        teams.leave(room, "b1"),
    ):
        assert teams.settle(after, NOW + 60).host_id == "w1"


def test_a_seat_is_refilled_but_not_from_the_other_team():
    room = teams.leave(teams.free_seat(started(), "w1", "b2"), "w2")
    with refused("seen_keywords", Forbidden):
        sit(room, "w2", "black")
    you = teams.view(sit(room, "new", "black"), "new")["you"]
    assert (you["keywords"], you["code"]) == (list(room.black.keywords), None)


def test_a_newcomer_takes_over_from_the_encryptor_who_cannot_return_to_guess():
    room = teams.free_seat(started(), "w1", "b1")
    assert {"action": "players", "team": "black", "players": []} in (
        teams.view(room, None)["waiting_for"]
    )
    room = sit(room, "new", "black")
    assert teams.view(room, "new")["you"]["code"] == list(room.turn("black").code)
    with refused("seen_code", Illegal):
        sit(teams.leave(room, "b2"), "b1", "black")
    assert sit(teams.leave(play_round(room), "b2"), "b1", "black").member("b1").team == "black"


def test_a_larger_team_carries_on_without_its_encryptor():
    room = teams.leave(started(2, 3), "b1")
    assert room.turn("black").encryptor_id == "b2"
    assert len(play_round(room).rounds) == 2


@pytest.mark.parametrize("order", [("b1", "b2"), ("b2", "b1")])
def test_a_whole_team_comes_back_to_the_same_roles_and_draft(order):
    room = teams.draft_clues(started(), "b1", 1, ["half", "", ""])
    room = teams.leave(teams.leave(room, "b1"), "b2")
    for player in order:
        room = sit(room, player, "black")
    assert teams.view(room, "b1")["drafts"]["clues"] == ["half", "", ""]
    assert teams.view(room, "b2")["you"]["code"] is None


def test_an_encryptor_who_returns_after_sending_still_cannot_guess():
    room = sit(teams.leave(with_clues(started()), "w1"), "w1", "white")
    with refused("own_code"):
        teams.guess(room, "w1", 1, "white", [1, 2, 3], Random())


def test_refills_are_bounded_without_forgetting_anyone():
    room = teams.leave(started(), "b2")
    for number in range(limits.MAX_KEYWORD_HOLDERS - 2):
        room = teams.leave(sit(room, f"new{number}", "black"), f"new{number}")
    with refused("too_many_refills"):
        sit(room, "another", "black")
    assert sit(room, "b2", "black").member("b2").team == "black"


def test_erasing_a_player_leaves_no_trace_and_the_game_goes_on():
    room = with_clues(teams.chat(play_round(started(3)), "w1", "my own words"))
    room = teams.erase(room, "w1")
    stored = msgspec.json.encode(room).decode()
    assert not any(trace in stored for trace in ("w1", "W1", "my own words"))
    assert guess_for(guess_for(room, "white", True), "black", False).phase == "black_code"


def test_an_erased_player_is_still_known_to_have_seen_the_keywords():
    room = teams.erase(teams.leave(started(), "b2"), "w2")
    with refused("seen_keywords", Forbidden):
        sit(room, "w2", "black")
    for _ in range(2 * limits.MAX_KEYWORD_HOLDERS):
        room = teams.erase(sit(room, "w2", "white"), "w2")
    assert len(room.white.keywords_seen_by) == 2


@pytest.mark.parametrize("room", [started(2, 3), with_clues(started())], ids=["writing", "sent"])
def test_an_erased_encryptor_is_still_known_to_have_seen_the_code(room):
    with refused("seen_code", Illegal):
        sit(teams.erase(room, "b1"), "b1", "black")


def test_an_erased_encryptor_may_return_to_write():
    room = sit(teams.erase(started(), "b1"), "b1", "black")
    assert (room.turn("black").encryptor_id, room.turn("black").former_encryptor_ids) == ("b1", ())


def test_the_interceptor_cannot_take_a_freed_white_seat():
    room = teams.leave(trio(), "w2")
    for state in (room, teams.leave(room, "b1")):
        with refused("interceptor_stays", Illegal):
            sit(state, "b1", "white")


def seat_changes(room, people):
    for person in people:
        yield teams.leave_seat(room, person)
        for entry in teams.view(room, person)["moves"]:
            if entry["move"] == "take_seat":
                yield sit(room, person, entry["team"])


def reachable(room, people):
    found, queue = {room}, [room]
    while queue:
        fresh = set(seat_changes(queue.pop(), people)) - found
        found |= fresh
        queue += fresh
    return found


@pytest.mark.parametrize("start", [trio(), with_clues(play_round(trio()))], ids=["clues", "guess"])
def test_however_a_trio_changes_seats_its_three_players_can_go_on(start):
    def can_go_on(room):
        waits = teams.view(room, None)["waiting_for"]
        return all(member.team for member in room.members) and all(w["players"] for w in waits)

    people = ("w1", "w2", "b1")
    for room in reachable(start, people):
        assert any(map(can_go_on, reachable(room, people)))


def test_namesakes_are_numbered():
    room = teams.rename(lobby(1, 0), "w1", "Sam")
    room = teams.take_seat(teams.enter(room, "second", "sam"), "third", "Sam (2)", "black")
    room = teams.chat(teams.take_seat(room, "fourth", "Sam", "white"), "fourth", "hello")
    assert [member.name for member in room.members] == ["Sam", "sam (2)", "Sam (2) (2)", "Sam (3)"]
    assert room.white.chat[0].author_name == "Sam (3)"
    assert teams.rename(room, "second", "Alex").member("second").name == "Alex"


def test_a_number_goes_with_the_namesake():
    room = teams.take_seat(teams.rename(lobby(1, 0), "w1", "Sam"), "second", "Sam", "white")
    room = teams.chat(teams.leave_seat(teams.enter(room, "third", "Sam"), "third"), "second", "hi")
    for after in (teams.rename(room, "w1", "Alex"), teams.leave(room, "w1")):
        assert [after.member(id_).name for id_ in ("second", "third")] == ["Sam", "Sam (3)"]
        assert after.white.chat[0].author_name == "Sam"


def test_the_last_game_follows_renaming_and_erasing_and_outlasts_an_abandoned_one():
    room = teams.rematch(teams.chat(finished(), "w1", "between us"), "w1")
    room = teams.abandon(teams.start(room, "w1", Random(2)), "w1")
    assert (room.last_game.games_dealt, room.last_game.result) == (1, finished().result)
    assert teams.rename(room, "b1", "Bea").last_game.member("b1").name == "Bea"
    stored = msgspec.json.encode(teams.erase(room, "w2")).decode()
    assert not any(trace in stored for trace in ("w2", "W2", "between us"))


def test_only_one_past_game_is_kept():
    room = teams.start(teams.rematch(finished(), "w1"), "w1", Random(2))
    past = teams.rematch(finished(room), "w1").last_game
    assert (past.games_dealt, past.last_game) == (2, None)


def test_a_replaced_encryptor_is_told_why_they_cannot_sit():
    room = teams.leave(teams.leave(started(2, 3), "b1"), "w2")
    you = teams.view(room, "b1")["you"]
    assert you["was_replaced"]
    assert you["seat_obstacles"] == {"white": "seen_keywords", "black": "seen_code"}


def test_the_tie_break_marks_the_guesses_that_counted():
    room = tied().with_side("black", keywords=("anchor", "école", "fox", "piano"))
    room = teams.guess_keywords(room, "w1", ["fox", "ECOLE", "foxes", ""])
    assert teams.view(room, "w1")["teams"]["white"]["keyword_matches"] is None
    seen = teams.view(teams.guess_keywords(room, "b1", [""] * 4), None)["teams"]
    assert seen["white"]["keyword_matches"] == [False, True, True, False]
    assert seen["black"]["keyword_matches"] == [False] * 4


@pytest.mark.parametrize(
    ("guess", "keyword", "counts"),
    [
        ("Matrix", "The Matrix", True),
        ("the anchors", "anchor", True),
        ("etoile", "L’Étoile", True),
        ("un lion", "Le Lion", True),
        ("a", "The", False),
        ("lune", "une", False),
        ("Beautiful", "A Beautiful Mind", False),
        ("", "The Matrix", False),
    ],
)
def test_a_tie_break_ignores_a_leading_article(guess, keyword, counts):
    room = tied().with_side("black", keywords=(keyword, "b", "c", "d"))
    assert teams.guess_keywords(room, "w1", [guess, "", "", ""]).white.keywords_found == counts


def test_a_reveal_says_who_confirmed_each_guess():
    room = tied()
    turn = teams.view(room, None)["rounds"][1]["white"]
    assert (turn["own_guesser"]["id"], turn["rival_guesser"]["id"]) == ("w1", "b1")
    room = teams.guess_keywords(room, "w2", [""] * 4)
    assert teams.view(room, "b1")["teams"]["white"]["keyword_guesser"] is None
    room = teams.guess_keywords(room, "b1", [""] * 4)
    assert teams.view(room, "b1")["teams"]["white"]["keyword_guesser"]["id"] == "w2"


def test_after_a_shuffle_no_computer_holds_a_seat_for_anyone():
    room = teams.add_computer(teams.free_seat(lobby(), "w1", "w2"), "w1", "white")
    shuffled = teams.shuffle(room, "w1", Random(1))
    assert [teams.view(each, "w2")["you"]["was_freed"] for each in (room, shuffled)] == [
        True,
        False,
    ]
    assert not any(member.is_stand_in for member in shuffled.members)
