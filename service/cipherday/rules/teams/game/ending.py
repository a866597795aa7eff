"""Who has won at the end of a round."""

from typing import Literal

from cipherday.rules.teams.limits import DECIDING_TOKENS
from cipherday.rules.teams.state import RIVAL, TEAMS, Reason, Result, Room, Side, Team


def verdict(room: Room) -> Result | Literal["play_on", "tiebreak"]:
    is_last_round = len(room.rounds) >= room.settings.max_rounds
    wins = [Result(team, reason) for team in TEAMS if (reason := _winning_reason(room, team))]
    if len(wins) == 1:
        return wins[0]
    if not wins and not is_last_round:
        return "play_on"
    if room.settings.variant == "trio":
        return Result("white", "survived")
    # Both teams have a reason to win, or neither has after the last round: these are all the ties.
    ahead = leader(_points(room.white), _points(room.black))
    return Result(ahead, "points") if ahead else "tiebreak"


def leader(white_score: int, black_score: int) -> Team | None:
    if white_score == black_score:
        return None
    return "white" if white_score > black_score else "black"


def _winning_reason(room: Room, team: Team) -> Reason | None:
    if room.side(team).interceptions >= DECIDING_TOKENS:
        return "interceptions"
    if room.side(RIVAL[team]).miscommunications >= DECIDING_TOKENS:
        return "miscommunications"
    return None


def _points(side: Side) -> int:
    return side.interceptions - side.miscommunications
