"""A finished game, row by row."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from cipherday.rules.daily.coach import verdicts
from cipherday.rules.daily.coach.advice import Advice, advise
from cipherday.rules.daily.coach.codes import spell
from cipherday.rules.daily.coach.knowledge import Knowledge
from cipherday.rules.daily.coach.outcomes import split_by
from cipherday.rules.daily.coach.pauses import Pause, carry_on
from cipherday.rules.daily.coach.ratings import rate
from cipherday.rules.daily.coach.verdicts import Outlook, Reason

MOST_CODES_LISTED = 12


class JokerAnalysis(Struct, frozen=True):
    position: int
    digit: str
    candidates_before: int
    candidates_after: int


class RowAnalysis(Struct, frozen=True):
    guess: str
    tries_left: int
    jokers: tuple[JokerAnalysis, ...]  # those taken just before the row
    candidates_before: int
    candidates_after: int
    remaining: tuple[str, ...] | None  # the codes still possible after the row, when few
    best_guess: str
    reason: Reason
    played: Outlook
    best: Outlook
    skill: int
    luck: int


def analyse(
    secret: str,
    guesses: Sequence[str],
    jokers: Sequence[tuple[int, int]],
    *,
    hard: bool,
    pause: Pause = carry_on,
) -> list[RowAnalysis]:
    """One entry for each guess of a legally played game.

    A joker is `(rows played before it was taken, position)`.
    """
    knowledge = Knowledge.at_start(hard=hard)
    # Rows that teach nothing pose the same problem again, and free play can have dozens of them.
    advice_by_problem: dict[object, Advice] = {}
    rows = []
    for guess in guesses:
        positions = [position for rows_before, position in jokers if rows_before == knowledge.rows]
        taken, knowledge = _take_jokers(secret, positions, knowledge)
        problem = (
            len(knowledge.candidates),
            knowledge.tries_left,
            knowledge.locked,
            knowledge.required_copies,
        )
        if problem not in advice_by_problem:
            advice_by_problem[problem] = advise(knowledge, pause)
        row, knowledge = _play(secret, guess, taken, knowledge, advice_by_problem[problem], pause)
        rows.append(row)
    return rows


def _take_jokers(
    secret: str, positions: list[int], knowledge: Knowledge
) -> tuple[tuple[JokerAnalysis, ...], Knowledge]:
    taken = []
    for position in positions:
        digit, before = secret[position], len(knowledge.candidates)
        knowledge = knowledge.after_joker(position, int(digit))
        taken.append(JokerAnalysis(position, digit, before, len(knowledge.candidates)))
    return tuple(taken), knowledge


def _play(
    secret: str,
    guess: str,
    jokers: tuple[JokerAnalysis, ...],
    knowledge: Knowledge,
    advice: Advice,
    pause: Pause,
) -> tuple[RowAnalysis, Knowledge]:
    candidates = knowledge.candidates
    split = split_by(int(guess), candidates, pause)
    rating = rate(knowledge, split, pause)
    played = verdicts.outlook(knowledge, split, rating)
    best_guess, best, reason = guess, played, Reason.AS_GOOD
    if advice.rating < rating:
        best_guess, best = spell(advice.split.guess), verdicts.outlook(knowledge, *advice)
        reason = verdicts.reason_to_prefer(best, played, knowledge)

    seen = split.outcomes[np.searchsorted(candidates, int(secret))]
    survivors = candidates[split.outcomes == seen]
    are_few = len(survivors) <= MOST_CODES_LISTED
    row = RowAnalysis(
        guess=guess,
        tries_left=knowledge.tries_left,
        jokers=jokers,
        candidates_before=len(candidates),
        candidates_after=len(survivors),
        remaining=tuple(spell(code) for code in survivors.tolist()) if are_few else None,
        best_guess=best_guess,
        reason=reason,
        played=played,
        best=best,
        skill=verdicts.skill(rating, advice.rating, len(candidates)),
        luck=verdicts.luck(split.sizes, int(split.sizes[seen]), len(candidates)),
    )
    return row, knowledge.after_guess(int(guess), survivors)
