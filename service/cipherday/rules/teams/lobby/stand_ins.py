"""Computers that hold a seat for a person, and give it up when that person returns."""

from cipherday.rules.teams.game import encryptors, knowledge
from cipherday.rules.teams.state import Member, Room, Team


def is_needed(room: Room, team: Team) -> bool:
    """Whether a computer that sits down now takes a seat that was somebody's."""
    if room.phase != "lobby":
        return True
    freed = sum(member.freed_from == team for member in room.members)
    return freed > len(_stand_ins(room, team))


def find(room: Room, team: Team, player_id: str | None) -> Member | None:
    """The computer that would give its seat to this person."""
    computers = _stand_ins(room, team)
    if not computers or knowledge.former_team(room, player_id) != team:
        return None
    encryptor = next((m for m in computers if room.holds_secret_code(m.id, team)), None)
    if encryptor and knowledge.was_replaced(room, team, player_id):
        return encryptor
    if room.phase != "lobby" and room.vacant_seats(team) > 0:
        return None
    return min(computers, key=lambda computer: computer is encryptor)


def relieve(room: Room, team: Team, player_id: str) -> Room:
    """Take away the person's stand-in, if they have one, just before they sit down."""
    computer = find(room, team, player_id)
    if computer is None:
        return room
    turn = room.turn(team)
    if (
        turn
        and room.holds_secret_code(computer.id, team)
        and (
            # Someone who knows the code can return only as its Encryptor.
            turn.clues is None or knowledge.was_replaced(room, team, player_id)
        )
    ):
        room = encryptors.appoint(room, team, player_id)
    return room.without_member(computer.id)


def _stand_ins(room: Room, team: Team) -> list[Member]:
    return [member for member in room.members if member.team == team and member.is_stand_in]
