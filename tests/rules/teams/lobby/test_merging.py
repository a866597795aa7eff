"""Two people of one room become one. test_properties.py merges in every state."""

from cipherday.rules import teams
from tests.rules.teams.table import NOW, finished, lobby, play_round, refused, sit, started


def merged(room, absorbed, kept):
    return teams.merge_players(room, absorbed, kept, "Both")


def test_the_kept_id_takes_the_seat_the_role_and_the_chat_lines():
    room = teams.chat(play_round(started()), "w1", "mine")
    seen = teams.view(merged(room, "w1", "older"), "older")
    assert seen["you"] == teams.view(room, "w1")["you"] | {"id": "older"}
    assert seen["chat"][0]["author"]["name"] == "Both"
    assert seen["rounds"][0]["white"]["encryptor"]["id"] == "older"


def test_a_claim_and_the_last_game_follow():
    room = teams.claim_host(teams.rematch(finished(), "w1"), "b1", NOW)
    after = merged(room, "b1", "older")
    assert (after.host_claim.claimant_id, after.last_game.member("older").name) == ("older", "Both")
    assert merged(room, "b1", "w1").host_claim is None


def test_of_seats_in_both_teams_the_absorbed_one_is_freed_with_its_role():
    room = merged(teams.draft_clues(started(), "b1", 1, ["half", "", ""]), "b1", "w2")
    seen = teams.view(room, "w2")
    assert (seen["you"]["team"], seen["you"]["code"], seen["drafts"]["clues"]) == (
        "white",
        None,
        None,
    )
    assert sit(room, "new", "black").turn("black").encryptor_id == "new"
    with refused("seen_keywords"):
        sit(room, "w2", "black")


def test_merging_is_no_way_to_change_sides():
    room = merged(teams.leave(started(), "w2"), "b2", "w2")
    assert teams.view(room, "w2")["you"]["keywords"] is None


def test_a_teammate_who_absorbs_the_encryptor_does_not_guess():
    assert merged(started(2, 3), "b1", "b3").turn("black").encryptor_id == "b3"


def test_a_removal_holds_unless_the_other_is_in_the_room():
    room = teams.remove(lobby(), "w1", "b2")
    for absorbed, kept in (("b2", "other"), ("other", "b2")):
        assert teams.view(merged(room, absorbed, kept), kept)["you"]["was_removed"]
    for absorbed, kept in (("b2", "b1"), ("b1", "b2")):
        after = merged(room, absorbed, kept)
        assert (after.member(kept).team, after.removals) == ("black", ())
