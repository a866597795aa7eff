"""Closed sets of values. Each is one named type in the OpenAPI document, and may never grow."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from cipherday.rules.daily.colouring import Colour
from cipherday.rules.daily.game import Mode, Result, Status
from cipherday.rules.teams import moves, state


class Enum(NamedTuple):
    name: str
    values: Sequence[str]


COLOUR = Enum("Colour", [*Colour])
MODE = Enum("GameMode", [*Mode])
DATED_MODE = Enum("CalendarDayMode", (Mode.DAILY, Mode.ARCHIVE))
STATUS = Enum("GameStatus", [*Status])
RESULT = Enum("GameResult", [*Result])
GAME_MOVE = Enum("GameMove", ("guess", "joker", "free_play", "reveal"))

TEAM = Enum("Team", state.TEAMS)
VARIANT = Enum("Variant", get_args(state.Variant))
TIMER = Enum("TimerMode", get_args(state.TimerMode))
LANGUAGE = Enum("Language", get_args(state.Language))
# For requests only. Replies give a level as an open string.
LEVEL = Enum("ComputerLevel", get_args(state.Level))
PHASE = Enum("Phase", get_args(state.Phase))
WINNER = Enum("Winner", get_args(state.Winner))
REASON = Enum("Reason", get_args(state.Reason))
AWAITED = Enum("Awaited", get_args(moves.Awaited))
