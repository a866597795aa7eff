"""Games between computers, played on the rules alone."""

from random import Random

from cipherday.computer import player
from cipherday.rules import teams
from cipherday.usecases.rooms.computers import apply_move, lexicons, task_for

HOST = "host"

lexicon = lexicons.get


def started(rng, white="hard", black="hard", **settings):
    """The host only watches."""
    room = teams.create("room", "CODE", HOST, "Host", now=0, **settings)
    for team, level in (("white", white), ("black", black)):
        for _ in range(room.settings.min_players(team)):
            room = teams.add_computer(room, HOST, team, level)
    return teams.start(room, HOST, rng)


def decision(room, task, rng):
    return player.decide(lexicon(room.settings.language), task_for(room, task, rng))


def states(seed, **options):
    """Each state of one game, to its end. An illegal move raises."""
    rng = Random(seed)
    room = started(rng, **options)
    yield room
    while tasks := teams.computer_tasks(room):
        task = tasks[0]
        room = apply_move(room, task, decision(room, task, rng), 0, rng)
        yield room


def finished(seed, **options):
    *_, last = states(seed, **options)
    return last


def turns(room):
    """Each revealed code, as (round number, team, turn)."""
    return [
        (number, team, turn)
        for number, played in enumerate(room.rounds, start=1)
        for team in room.settings.coding_teams
        if (turn := played.turn(team)).revealed
    ]
