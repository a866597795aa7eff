"""The most that a room can grow to, which docs/limits.md states."""

import re
from itertools import count
from random import Random

from msgspec import json

from cipherday import limits as service_limits
from cipherday.rules import teams
from cipherday.rules.teams import limits
from cipherday.rules.teams.state import TEAMS
from tests.rules.teams.table import NOW, guess_for, send
from tests.support.service import ROOT

_numbers = count()


def heaviest(length):
    """A text unlike any other, of letters that take four bytes each."""
    return chr(0x20000 + next(_numbers)) * length


# Namesakes are stored with both their own name and a numbered one.
NAME = heaviest(service_limits.NAME_LENGTH)


def newcomer():
    return f"{next(_numbers):016d}", NAME


def play_eight_level_rounds(room):
    for _ in range(limits.TEAMS_ROUNDS):
        for team in TEAMS:
            room = send(room, team, [heaviest(limits.MAX_CLUE_LENGTH) for _ in range(3)])
        for team, rival in (TEAMS, TEAMS[::-1]):
            if len(room.rounds) > 1:
                room = guess_for(room, rival, right=False)
            room = guess_for(room, team, right=True)
    for team in TEAMS:
        words = [heaviest(limits.MAX_WORD_LENGTH) for _ in range(4)]
        room = teams.guess_keywords(room, room.player_ids(team)[0], words)
    return room


def largest_room():
    """Two games of full length, with every list and every text at its limit."""
    host, name = newcomer()
    words = [heaviest(4) for _ in range(limits.MAX_OWN_WORDS)]
    room = teams.create("r" * 16, "ABCDEF", host, name, words=words, now=NOW)
    for team in TEAMS * limits.MAX_TEAM_SIZE:
        room = teams.take_seat(room, *newcomer(), team)
    while len(room.dealt_words) < limits.MAX_OWN_WORDS - 24:
        room = teams.abandon(teams.start(room, host, Random(0)), host)
    room = teams.rematch(play_eight_level_rounds(teams.start(room, host, Random(0))), host)
    room = teams.start(room, host, Random(0))
    for team in TEAMS * (limits.MAX_KEYWORD_HOLDERS - limits.MAX_TEAM_SIZE):
        room = teams.free_seat(room, host, room.player_ids(team)[-1])
        room = teams.leave(room, next(m.id for m in room.members if m.freed_from))
        room = teams.take_seat(room, *newcomer(), team)
    room = play_eight_level_rounds(room)
    while len(room.removals) < limits.REMOVALS_KEPT:
        visitor, name = newcomer()
        room = teams.remove(teams.enter(room, visitor, name), host, visitor)
        room = teams.configure(room, host, locked=False)
    while len(room.members) < limits.MAX_MEMBERS:
        room = teams.enter(room, *newcomer())
    for team in TEAMS * limits.CHAT_LINES_KEPT:
        room = teams.chat(room, room.player_ids(team)[0], heaviest(limits.MAX_CHAT_LINE_LENGTH))
    return room


def test_the_manual_states_the_largest_room():
    stated = re.search(r"\| A room as stored \| (\d+) KB", (ROOT / "docs/limits.md").read_text())
    assert 0.9 < len(json.encode(largest_room())) / (int(stated[1]) * 1000) <= 1
