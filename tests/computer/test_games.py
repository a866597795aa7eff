"""Whole games on the rules alone: they end legally, and no secret reaches another seat."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from cipherday.computer import table
from cipherday.computer.levels import LEVELS
from cipherday.rules import teams
from cipherday.rules.teams.game.rounds import CODES
from cipherday.rules.teams.state import RIVAL
from cipherday.rules.teams.words.bundled import BUNDLED
from cipherday.usecases.rooms.computers import apply_move, question_for
from tests.computer import games

KINDS = list(product(("teams", "trio"), table.LANGUAGES))
ODD_WORDS = ["1984", "寿司", "🦄", "Zzyzx", "cream", "Apples", "l'été", "a", "New York", "x y z"]


def play_seeded(lexicon, seeds, **options):
    for seed in seeds:
        white, black = Random(seed).choices(list(LEVELS), k=2)
        room = games.finished(lexicon, seed, white=white, black=black, **options)
        assert room.result, seed
        assert all(all(turn.clues) for _, _, turn in games.turns(room))


@pytest.mark.parametrize(("variant", "language"), KINDS)
def test_games_without_the_model_end_legally(variant, language):
    play_seeded(games.basic(language), range(5), variant=variant, language=language)
    play_seeded(games.basic(language), [0], variant=variant, language=language, words=ODD_WORDS)


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "language"), KINDS)
def test_two_hundred_games_with_the_model_end_legally(variant, language):
    """Fifty of each kind."""
    play_seeded(games.ready(language), range(50), variant=variant, language=language)
    play_seeded(
        games.ready(language), range(2), variant=variant, language=language, words=ODD_WORDS
    )


def with_other_secrets(room, task, rng):
    """The same room to this seat, with everything hidden from it drawn afresh."""
    team = room.member(task.player_id).team
    if room.side(RIVAL[team]).keywords:
        others = tuple(rng.sample(BUNDLED[room.settings.language], 4))
        room = room.with_side(RIVAL[team], keywords=others)
    for owner in room.settings.coding_teams:
        turn = room.turn(owner)
        if turn is None or turn.revealed:
            continue
        if turn.encryptor_id != task.player_id:
            room = room.with_turn(owner, code=rng.choice(CODES))
        if turn.clues and owner != room.target and turn.encryptor_id != task.player_id:
            room = room.with_turn(owner, clues=("not", "yet", "shown"))
        rivals_guess = "rival_guess" if owner == team else "own_guess"
        if getattr(turn, rivals_guess):
            room = room.with_turn(owner, **{rivals_guess: rng.choice(CODES)})
    return replace(room, dealt_words=())


@settings(max_examples=15)
@given(st.integers(), st.sampled_from(KINDS), st.sampled_from(list(LEVELS)))
def test_no_secret_of_another_seat_reaches_a_computer_or_changes_its_move(seed, kind, level):
    (variant, language), rng = kind, Random(seed)
    lexicon = games.basic(language)
    for room in games.states(lexicon, seed, white=level, variant=variant, language=language):
        for task in teams.computer_tasks(room):
            other = with_other_secrets(room, task, rng)
            assert question_for(other, task, Random(0)) == question_for(room, task, Random(0))
            moves = [games.decision(lexicon, each, task, Random(0)) for each in (room, other)]
            assert moves[0] == moves[1]


def test_a_move_that_arrives_twice_is_made_once():
    lexicon, rng = games.basic("en"), Random(0)
    for room in games.states(lexicon, 0):
        for task in teams.computer_tasks(room):
            answer = games.decision(lexicon, room, task, rng)
            moved = apply_move(room, task, answer, 0, rng)
            assert moved != room
            assert apply_move(moved, task, answer, 0, rng) is moved


def test_a_higher_level_wins_more():
    for weaker, stronger in (("easy", "normal"), ("normal", "hard")):
        rooms = (
            games.finished(games.basic("en"), n, white=weaker, black=stronger) for n in range(12)
        )
        winners = Counter(room.result.winner for room in rooms)
        assert winners["black"] > 2 * winners["white"]
