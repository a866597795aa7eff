"""Names within one room, where no two are alike."""

from itertools import count

from cipherday.rules.teams.state import Room
from cipherday.rules.teams.words.spelling import key_of


def distinct(room: Room, player_id: str, name: str) -> str:
    """The name, numbered as in "Sam (2)" if someone else in the room already has it."""
    taken = {key_of(member.name) for member in room.members if member.id != player_id}
    candidates = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in candidates if key_of(candidate) not in taken)
