"""The manual's team-game bot."""

import sys

from tests.contract.test_clients import code_block


def bot_command(service, games, level):
    bot = code_block("docs/team-bots.md", "python")
    return [sys.executable, "-I", "-c", bot, service.url, str(games), level]
