"""The manual's team-game bot, against real workers."""

import re

import pytest

from tests.computer.manual import bot_command
from tests.contract.test_clients import output_of


@pytest.mark.gunicorn
def test_it_plays_the_same_games_from_the_same_seeds(live):
    printed = output_of(*bot_command(live, 3, "easy"))
    games = re.findall(r"Seed \d: (\w+), in (\d) rounds", printed)
    wins, rounds = [winner for winner, _ in games].count("white"), [int(n) for _, n in games]
    assert f"Wins: {wins} of 3\n" in printed
    assert re.search(rf"Codes read: \d+ of {sum(count // 2 for count in rounds)}\n", printed)
    assert re.search(rf"Codes intercepted: \d+ of {sum(rounds) - 3}\n", printed)
    assert output_of(*bot_command(live, 3, "easy")) == printed
