"""The state of one game of the daily code, in any mode."""

import datetime as dt
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

TRIES = 6
MAX_ROWS = 100


class Mode(StrEnum):
    DAILY = "daily"
    ARCHIVE = "archive"
    PRACTICE = "practice"
    CHALLENGE = "challenge"


class Status(StrEnum):
    PLAYING = "playing"
    OUT_OF_TRIES = "out_of_tries"
    FREE_PLAY = "free_play"
    FINISHED = "finished"


class Result(StrEnum):
    WON = "won"
    LOST = "lost"


class Joker(NamedTuple):
    rows_before: int
    position: int


class Game(Struct, frozen=True, kw_only=True):
    id: str
    mode: Mode
    secret: str
    date: dt.date | None = None
    challenge: str | None = None
    hard: bool = False
    status: Status = Status.PLAYING
    guesses: tuple[str, ...] = ()
    jokers: tuple[Joker, ...] = ()
    # Set by the first guess or joker.
    started_ms: int | None = None
    # Set by the deciding guess.
    seconds: int | None = None
    # Only while a daily game is undecided: when it turns into an archive game.
    counts_until: int | None = None

    @property
    def result(self) -> Result | None:
        if self.status is Status.PLAYING:
            return None
        return Result.WON if self.secret in self.guesses[:TRIES] else Result.LOST

    @property
    def tries(self) -> int:
        """Scored rows played; those of free play do not count."""
        return min(len(self.guesses), TRIES)

    @property
    def paid_jokers(self) -> list[Joker]:
        return [joker for joker in self.jokers if joker.rows_before < TRIES]

    @property
    def known_positions(self) -> set[int]:
        """The positions that a green tile or a joker has shown."""
        columns = enumerate(zip(*self.guesses, strict=True))
        known = {at for at, played in columns if self.secret[at] in played}
        for joker in self.jokers:
            known.add(joker.position)
        return known

    @property
    def is_counted(self) -> bool:
        """Whether the game has a result that goes into statistics and boards."""
        return self.mode is Mode.DAILY and self.status is not Status.PLAYING
