"""A seed fixes a room's keywords, its codes and its computers' choices."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from cipherday.rules import teams
from tests.rules.teams.table import NOW, lobby, play_round

MANY_WORDS = [f"word{number}" for number in range(900)]


def secrets(seed, other=False, **settings):
    """The keywords and codes of two games. The other table has other ids and plays otherwise."""
    room = lobby(3 if other else 2, seed=seed, rng=Random(other), **settings)
    room = replace(room, id="other") if other else room
    found = []
    for _ in range(2):
        room = teams.start(room, "w1", Random(other))
        room = play_round(play_round(room, misses=["white"] if other else []))
        if other:
            room = play_round(room)
        found += [room.white.keywords, room.black.keywords]
        found += [(each.white.code, each.black.code) for each in room.rounds[:3]]
        room = teams.abandon(room, "w1")
    return found


@pytest.mark.parametrize("settings", [{}, {"language": "fr"}, {"words": MANY_WORDS}])
def test_the_same_seed_gives_the_same_keywords_and_codes_whoever_plays(settings):
    assert secrets("7", **settings) == secrets("7", other=True, **settings)
    assert secrets("7", **settings) != secrets("8", **settings)
    assert secrets(None, **settings) != secrets(None, other=True, **settings)


def test_each_game_and_round_of_a_seed_is_drawn_afresh():
    found = secrets("7")
    assert len(set(found)) == len(found)


def test_shuffles_follow_the_seed_and_still_vary():
    def orders(rng):
        room = lobby(seed="7")
        return [(room := teams.shuffle(room, "w1", rng)).members for _ in range(6)]

    assert orders(Random(1)) == orders(Random(2))
    assert len(set(orders(Random(1)))) > 3


def test_computers_choices_follow_the_seed_and_not_their_ids():
    def choices(seed, computers_added=0):
        room = teams.create("room", "ABCDEF", "w1", "W1", seed=seed, now=NOW)
        room = replace(room, computers_added=computers_added)
        for team in ("white", "black") * 2:
            room = teams.add_computer(room, "w1", team)
        return [task.seed for task in teams.computer_tasks(teams.start(room, "w1", Random()))]

    assert choices("7") == choices("7", computers_added=5)
    assert len({*choices("7"), *choices("8")}) == 4
    assert choices(None) == [None, None]


def test_everyone_is_told_of_a_seed_and_nobody_is_shown_it():
    room = teams.configure(lobby(seed="sesame"), "w1", timer="off")
    for viewer in ("w1", "b1", None):
        seen = teams.view(room, viewer)
        assert seen["settings"]["is_seeded"]
        assert "sesame" not in json.dumps(seen)
    assert not teams.view(lobby(), "w1")["settings"]["is_seeded"]
