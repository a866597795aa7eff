"""Who may come into a room: its lock, and the people whom the host has removed."""

from typing import Literal

from msgspec.structs import replace

from cipherday.errors import Forbidden
from cipherday.rules.teams import limits
from cipherday.rules.teams.game import knowledge
from cipherday.rules.teams.guards import move, require_host
from cipherday.rules.teams.state import Removal, Room

Bar = Literal["removed_from_room", "room_locked"]


def bar(room: Room, player_id: str | None) -> Bar | None:
    """What keeps this person out. The lock stops only those who are new to the room."""
    if removal := removal_of(room, player_id):
        return None if removal.is_lifted else "removed_from_room"
    if room.locked and not room.member(player_id) and not knowledge.former_team(room, player_id):
        return "room_locked"
    return None


def refusal(found: Bar) -> Forbidden:
    if found == "room_locked":
        return Forbidden("room_locked", "This room is locked. Ask the host to unlock it.")
    return Forbidden(
        "removed_from_room", "The host removed you from this room. Only they can let you back."
    )


def admit(room: Room, player_id: str) -> Room:
    """Someone who comes in is host if nobody is, and their removal is forgotten."""
    return replace(without_removal(room, player_id), host_id=room.host_id or player_id)


def shut_out(room: Room, player_id: str, name: str | None) -> Room:
    """The room is locked too, since a second browser would be a new player."""
    removals = (*without_removal(room, player_id).removals, Removal(player_id, name))
    return replace(room, removals=removals[-limits.REMOVALS_KEPT :], locked=True)


@move
def let_back(room: Room, player_id: str, removed_id: str) -> Room:
    require_host(room, player_id)
    return with_removal(room, removed_id, is_lifted=True)


def removal_of(room: Room, player_id: str | None) -> Removal | None:
    if player_id is None or not room.removals:
        return None
    ids = (player_id, knowledge.digest(room, player_id))
    return next((removal for removal in room.removals if removal.id in ids), None)


def with_removal(room: Room, player_id: str, **changes: object) -> Room:
    """Change this person's removal, if they have one."""
    found = removal_of(room, player_id)
    removals = (replace(each, **changes) if each is found else each for each in room.removals)
    return replace(room, removals=tuple(removals))


def without_removal(room: Room, player_id: str) -> Room:
    found = removal_of(room, player_id)
    return replace(room, removals=tuple(each for each in room.removals if each is not found))
