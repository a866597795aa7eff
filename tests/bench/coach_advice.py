"""Follows the coach's advice for all 100,000 codes, and lists games to time it on."""

from collections import Counter
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from cipherday.rules.daily.coach.advice import advise
from cipherday.rules.daily.coach.knowledge import Knowledge
from cipherday.rules.daily.coach.outcomes import WIN
from cipherday.rules.daily.coach.pauses import carry_on

MOST_ROWS = 100


class Game(NamedTuple):
    secret: str
    guesses: list[str]
    jokers: list[tuple[int, int]]  # (rows played before it, position)
    hard: bool


def _stalling(ending: str, *, prefix: str = "") -> list[str]:
    """100 rows: 0, 1 and 2 in turn for as long as possible, which keeps the most codes open."""
    last_rows = ending.split()
    idle_rows = ["".join(digits) for digits in product("012", repeat=5 - len(prefix))]
    idle_rows.sort(key=max)
    return [prefix + row for row in idle_rows[: MOST_ROWS - len(last_rows)]] + last_rows


TYPICAL_GAMES = [
    Game("75370", ["01234", "56789", "30757", "73075", "75370"], [], False),
    Game("90210", ["12345", "67890", "09120", "90210"], [], False),
    Game("48862", ["13579", "02468", "28864", "48862"], [(2, 1)], True),
    Game("66093", ["11111", "12345", "33678", "69003", "60963", "66093"], [], False),
]

# Each row of an ending rules out as little as it can, so that it needs a search of its own.
WORST_GAMES = [
    Game(
        "98765",
        _stalling(
            "32221 25212 03350 35352 25550 13118 82202 83008 81808 05805 12117 02072 22177 87228 "
            "20209 00292 13399 37933 83773 91912 33887 98765"
        ),
        [],
        False,
    ),
    Game(
        "56789",
        _stalling(
            "12333 15222 20052 35050 13533 05058 83533 85008 28522 08858 88598 98558 98598 85895 "
            "89598 58995 56789"
        ),
        [],
        True,
    ),
    Game(
        "98765",
        _stalling(
            "93000 94000 95000 90500 90050 96000 90600 97000 90070 90007 90800 90080 90008 99000 "
            "90900 90090 90005 90705 98765",
            prefix="9",
        ),
        [(0, 0), (97, 4), (98, 2)],
        False,
    ),
]


def tries_when_following_advice() -> Counter[int]:
    """How many codes take each number of tries. Games that look alike so far share one search."""
    codes_by_tries: Counter[int] = Counter()
    pending = [Knowledge.at_start(hard=False)]
    while pending:
        knowledge = pending.pop()
        guess, outcomes, _ = advise(knowledge, carry_on).split
        for outcome in np.unique(outcomes).tolist():
            if outcome == WIN:
                codes_by_tries[knowledge.rows + 1] += 1
            else:
                survivors = knowledge.candidates[outcomes == outcome]
                pending.append(knowledge.after_guess(guess, survivors))
    return codes_by_tries


def measure() -> dict[str, Any]:
    codes_by_tries = tries_when_following_advice()
    mean = sum(tries * codes for tries, codes in codes_by_tries.items()) / codes_by_tries.total()
    return {
        "codes": codes_by_tries.total(),
        "codes_by_tries": dict(sorted(codes_by_tries.items())),
        "mean_tries": mean,
        "max_tries": max(codes_by_tries),
    }
