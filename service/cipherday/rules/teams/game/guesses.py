"""A team's guess at a code: first a shared draft, then final."""

from collections.abc import Sequence
from random import Random

from cipherday.errors import Forbidden, Illegal, Invalid
from cipherday.rules.teams import limits
from cipherday.rules.teams.game import drafts, rounds
from cipherday.rules.teams.guards import move, require_phase, require_round, require_seat
from cipherday.rules.teams.state import GUESSING_PHASE, TEAMS, Room, Team

_DRAFT_DIGITS = (None, *range(1, limits.KEYWORDS_PER_TEAM + 1))


@move
def draft_guess(
    room: Room, player_id: str, round_number: int, target: Team, code: Sequence[int | None]
) -> Room:
    """Show teammates a guess in the making. It may have gaps, and a digit twice."""
    team = _require_guesser(room, player_id, round_number, target)
    return drafts.with_guess(room, team, _checked_draft(code, "/code"))


@move
def edit_guess_draft(
    room: Room,
    player_id: str,
    round_number: int,
    target: Team,
    changes: Sequence[tuple[int, int | None]],
) -> Room:
    """Change some places of the draft, by index, and keep what teammates put in the others."""
    team = _require_guesser(room, player_id, round_number, target)
    draft = room.side(team).guess_draft or (None,) * limits.CODE_LENGTH
    return drafts.with_guess(room, team, _checked_draft(drafts.merged(draft, changes), "/changes"))


@move
def guess(
    room: Room, player_id: str, round_number: int, target: Team, code: Sequence[int], rng: Random
) -> Room:
    """Settle the team's guess. The last one in reveals the code.

    A computer's is only a suggestion while a person of its team can guess.
    """
    team = _require_guesser(room, player_id, round_number, target)
    if tuple(code) not in rounds.CODES:
        raise Invalid(
            "invalid_team_code",
            "This cannot be a code. Send three different digits from 1 to 4, such as [3, 4, 2].",
            pointer="/code",
        )
    digits = tuple(map(int, code))
    if player_id not in room.decider_ids(team):
        return room.with_side(team, suggested_guess=digits)
    if team == target:
        room = room.with_turn(target, own_guess=digits, own_guesser_id=player_id)
    else:
        room = room.with_turn(target, rival_guess=digits, rival_guesser_id=player_id)
    room = room.with_side(team, guess_draft=None, suggested_guess=None)
    if any(map(room.owes_guess, TEAMS)):
        return room
    return rounds.reveal(room, target, rng)


def _checked_draft(code: Sequence[int | None], pointer: str) -> tuple[int | None, ...]:
    if len(code) != limits.CODE_LENGTH or any(digit not in _DRAFT_DIGITS for digit in code):
        raise Invalid(
            "invalid_draft",
            "A draft has three places. Fill each with a digit from 1 to 4, or null.",
            pointer=pointer,
        )
    return tuple(digit and int(digit) for digit in code)


def _require_guesser(room: Room, player_id: str, round_number: int, target: Team) -> Team:
    team = require_seat(room, player_id)
    require_phase(room, GUESSING_PHASE[target])
    require_round(room, round_number)
    if room.holds_secret_code(player_id, target):
        raise Forbidden(
            "own_code", "The Encryptor takes no part in guessing their code. Wait for your team."
        )
    if room.sent_guess(team):
        raise Illegal(
            "already_guessed", "Your team's guess is sent and cannot change. Wait for the reveal."
        )
    if not room.owes_guess(team):
        raise Illegal(
            "no_interception_yet",
            "Nobody intercepts in round 1. Note the clues, and try from round 2.",
        )
    return team
