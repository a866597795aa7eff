"""Games between computers, played on the rules alone."""

from functools import cache
from random import Random

from msgspec import json

from cipherday.computer import model_files, player, table
from cipherday.computer.lexicon import Lexicon
from cipherday.computer.model import Model
from cipherday.computer.protocol import Question
from cipherday.computer.space import Space, stored_vectors
from cipherday.rules import teams
from cipherday.settings import DEFAULT_COMPUTER_MODEL
from cipherday.usecases.rooms.computers import apply_move, question_for

HOST = "host"


@cache
def model():
    return Model(model_files.locate(DEFAULT_COMPUTER_MODEL))


def with_model(associations):
    lexicon = Lexicon(associations)
    vectors = stored_vectors(model(), associations, model_files.cache_folder())
    lexicon.use(Space(model(), associations, vectors))
    return lexicon


@cache
def ready(language):
    return with_model(table.load(language))


@cache
def basic(language):
    return Lexicon(table.load(language))


def started(rng, white="hard", black="hard", **settings):
    """The host only watches."""
    room = teams.create("room", "CODE", HOST, "Host", now=0, **settings)
    for team, level in (("white", white), ("black", black)):
        for _ in range(room.settings.min_players(team)):
            room = teams.add_computer(room, HOST, team, level)
    return teams.start(room, HOST, rng)


def decision(lexicon, room, task, rng):
    sent = json.encode(question_for(room, task, rng))
    return player.decide(lexicon, json.decode(sent, type=Question).task)


def states(lexicon, seed, **options):
    """Each state of one game, to its end. An illegal move raises."""
    rng = Random(seed)
    room = started(rng, **options)
    yield room
    while tasks := teams.computer_tasks(room):
        task = tasks[0]
        room = apply_move(room, task, decision(lexicon, room, task, rng), 0, rng)
        yield room


def finished(lexicon, seed, **options):
    *_, last = states(lexicon, seed, **options)
    return last


def turns(room):
    """Each revealed code, as (round number, team, turn)."""
    return [
        (number, team, turn)
        for number, played in enumerate(room.rounds, start=1)
        for team in room.settings.coding_teams
        if (turn := played.turn(team)).revealed
    ]
