"""What many moves check before they change anything."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec

from msgspec.structs import replace

from cipherday.errors import Forbidden, Illegal, Invalid
from cipherday.rules.teams.state import Phase, Room, Team
from cipherday.rules.text import bounded_line

_Arguments = ParamSpec("_Arguments")

_NOW: dict[Phase, str] = {
    "lobby": "the game has not started",
    "clues": "the clues are being written",
    "white_code": "White's code is being guessed",
    "black_code": "Black's code is being guessed",
    "tiebreak": "the keywords are being guessed",
    "finished": "the game is over",
}


def move(
    rule: Callable[Concatenate[Room, str, _Arguments], Room],
) -> Callable[Concatenate[Room, str, _Arguments], Room]:
    """Mark a player's move. Any move by the host shows they are there, and ends a claim."""

    @wraps(rule)
    def apply(
        room: Room, player_id: str, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> Room:
        if room.host_claim and player_id == room.host_id:
            room = replace(room, host_claim=None)
        return rule(room, player_id, *args, **kwargs)

    return apply


def require_host(room: Room, player_id: str) -> None:
    if player_id != room.host_id:
        raise Forbidden(
            "not_host", "Only the host can do this. Ask them, or claim the role if they are away."
        )


def require_seat(room: Room, player_id: str) -> Team:
    member = room.member(player_id)
    if member is None or member.team is None:
        raise Forbidden("not_seated", "Only a seated player can do this. Take a seat first.")
    return member.team


def require_phase(room: Room, *phases: Phase) -> None:
    if room.phase not in phases:
        raise Illegal(
            "wrong_phase",
            f"This is not possible now: {_NOW[room.phase]}. The room lists the moves open to you.",
            params={"phase": room.phase},
        )


def require_round(room: Room, round_number: int) -> None:
    current = len(room.rounds)
    if round_number != current:
        raise Illegal(
            "wrong_round",
            f"This move is for another round, and the game is in round {current}. "
            "Load the room again.",
            params={"round": current},
        )


def wrong_count(count: int, needed: int, pointer: str | None = None) -> Invalid:
    return Invalid(
        "wrong_count",
        f"Send exactly {needed} entries, not {count}.",
        pointer=pointer,
        params={"count": count, "needed": needed},
    )


def bounded_lines(
    texts: Sequence[str], count: int, max_length: int, pointer: str
) -> tuple[str, ...]:
    if len(texts) != count:
        raise wrong_count(len(texts), count, pointer)
    return tuple(
        bounded_line(text, max_length, f"{pointer}/{index}") for index, text in enumerate(texts)
    )
