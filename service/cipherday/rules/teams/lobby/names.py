"""Names within one room, where no two are alike."""

from itertools import count

from msgspec.structs import replace

from cipherday.rules.teams.state import TEAMS, Member, Room
from cipherday.rules.teams.words.spelling import key_of


def distinct(room: Room, player_id: str, name: str) -> str:
    """The name, numbered as in "Sam (2)" if someone else in the room already has it."""
    taken = {key_of(member.name) for member in room.members if member.id != player_id}
    candidates = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in candidates if key_of(candidate) not in taken)


def new_member(room: Room, player_id: str, name: str) -> Member:
    shown = distinct(room, player_id, name)
    return Member(player_id, shown, plain_name=None if shown == name else name)


def with_name(room: Room, player_id: str, name: str) -> Room:
    """Name a person in the list of members and in their chat lines."""
    named = new_member(room, player_id, name)
    for team in TEAMS:
        chat = tuple(
            replace(line, author_name=named.name) if line.author_id == player_id else line
            for line in room.side(team).chat
        )
        room = room.with_side(team, chat=chat)
    return room.with_member(player_id, name=named.name, plain_name=named.plain_name)


def drop_needless_numbers(room: Room) -> Room:
    """Make "Sam (2)" plain "Sam" again, once no namesake is left in the room."""
    for member in room.members:
        if member.plain_name and distinct(room, member.id, member.plain_name) == member.plain_name:
            room = with_name(room, member.id, member.plain_name)
    return room
