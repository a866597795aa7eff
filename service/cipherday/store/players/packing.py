"""Games as a few bytes each, since a player's history is most of what Redis holds.

A record is a header, two bytes per joker and three per row. A page is the records of one
month, the last one written first, so that the game in play is found without a search.
"""

import struct
from collections.abc import Iterator
from datetime import date

from cipherday.rules.daily.game import TRIES, Game, Joker, Mode, Status
from cipherday.rules.daily.scoring import Outcome, outcome, outcome_of_win

# Stored by index: never reorder.
_MODES = (Mode.DAILY, Mode.ARCHIVE, Mode.PRACTICE, Mode.CHALLENGE)
_STATUSES = (Status.PLAYING, Status.OUT_OF_TRIES, Status.FREE_PLAY, Status.FINISHED)

# Day of the month or 0; flags; start in seconds or 0; its milliseconds; then the seconds taken
# if there is a result, else the deadline or 0.
# Flags, from the top bit: secret 17, mode 2, status 2, hard 1, jokers 3, rows 7.
_HEADER = struct.Struct(">BIIHI")


def pack(game: Game) -> bytes:
    flags = (
        int(game.secret) << 15
        | _MODES.index(game.mode) << 13
        | _STATUSES.index(game.status) << 11
        | game.hard << 10
        | len(game.jokers) << 7
        | len(game.guesses)
    )
    header = _HEADER.pack(
        game.date.day if game.date else 0,
        flags,
        *divmod(game.started_ms or 0, 1000),
        game.seconds or game.counts_until or 0,
    )
    rows = [int(guess).to_bytes(3) for guess in game.guesses]
    return b"".join([header, *map(bytes, game.jokers), *rows])


def unpack(record: bytes, game_id: str, day: date | None, challenge: str | None) -> Game:
    _, flags, started, milliseconds, timing = _HEADER.unpack_from(record)
    status = _STATUSES[flags >> 11 & 3]
    rows_at = _HEADER.size + 2 * (flags >> 7 & 7)
    return Game(
        id=game_id,
        date=day,
        challenge=challenge,
        secret=f"{flags >> 15:05d}",
        mode=_MODES[flags >> 13 & 3],
        status=status,
        hard=bool(flags >> 10 & 1),
        jokers=tuple([Joker(*record[at : at + 2]) for at in range(_HEADER.size, rows_at, 2)]),
        guesses=tuple(
            [f"{int.from_bytes(record[at : at + 3]):05d}" for at in range(rows_at, len(record), 3)]
        ),
        started_ms=started * 1000 + milliseconds or None,
        seconds=None if status is Status.PLAYING else timing,
        counts_until=timing or None if status is Status.PLAYING else None,
    )


def records(page: bytes) -> Iterator[tuple[int, bytes]]:
    """Each record of a page with its day of the month."""
    for start, end in _spans(page):
        yield page[start], page[start:end]


def counted_outcomes(page: bytes, days_of_month: range) -> list[Outcome]:
    """The outcomes of the page's daily games on these days. Only a lost game is unpacked."""
    outcomes, start = [], 0
    while start < len(page):
        day, flags, _, _, seconds = _HEADER.unpack_from(page, start)
        jokers, rows = flags >> 7 & 7, flags & 127
        end = start + _HEADER.size + 2 * jokers + 3 * rows
        is_daily, status = _MODES[flags >> 13 & 3] is Mode.DAILY, _STATUSES[flags >> 11 & 3]
        if is_daily and status is not Status.PLAYING and day in days_of_month:
            if rows <= TRIES and int.from_bytes(page[end - 3 : end]) == flags >> 15:
                outcomes.append(outcome_of_win(rows, jokers, seconds))
            else:
                outcomes.append(outcome(unpack(page[start:end], "", None, None)))
        start = end
    return outcomes


def find_record(page: bytes, day_of_month: int) -> bytes:
    """A day's record, which is empty if that day has no game."""
    start, end = _span_of(page, day_of_month)
    return page[start:end]


def with_record(page: bytes, record: bytes) -> bytes:
    start, end = _span_of(page, record[0])
    return record + page[:start] + page[end:]


def _spans(page: bytes) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(page):
        end = _end_of_record(page, start)
        yield start, end
        start = end


def _span_of(page: bytes, day_of_month: int) -> tuple[int, int]:
    start = 0
    while start < len(page):
        end = _end_of_record(page, start)
        if page[start] == day_of_month:
            return start, end
        start = end
    return 0, 0


def _end_of_record(page: bytes, start: int) -> int:
    flags: int = _HEADER.unpack_from(page, start)[1]
    return start + _HEADER.size + 2 * (flags >> 7 & 7) + 3 * (flags & 127)
