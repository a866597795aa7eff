"""Entering and leaving a room, changing one's name, and being forgotten."""

from msgspec.structs import replace

from cipherday.errors import Illegal
from cipherday.rules.teams import limits
from cipherday.rules.teams.game import knowledge
from cipherday.rules.teams.guards import move, require_host
from cipherday.rules.teams.lobby import host, names, seats
from cipherday.rules.teams.state import TEAMS, Member, Room, Round, TimeOut, Turn


@move
def enter(room: Room, player_id: str, name: str) -> Room:
    """Join as a named spectator."""
    if room.member(player_id):
        return room
    if len(room.members) >= limits.MAX_MEMBERS:
        raise Illegal(
            "room_full",
            f"This room already lists {limits.MAX_MEMBERS} people. "
            "Take a free seat, or watch without entering.",
            params={"max": limits.MAX_MEMBERS},
        )
    member = Member(player_id, names.distinct(room, player_id, name))
    return replace(room, members=(*room.members, member)).with_arrival(player_id)


def leave(room: Room, player_id: str) -> Room:
    room = seats.unseat(room, player_id)
    room = replace(room, members=tuple(m for m in room.members if m.id != player_id))
    return host.pass_on(room) if player_id == room.host_id else room


@move
def remove(room: Room, player_id: str, removed_id: str) -> Room:
    """The host frees someone's place. It is no ban: they may come back."""
    require_host(room, player_id)
    if removed_id != player_id and any(person.id == removed_id for person in room.people):
        room = replace(room, removed_ids=(*room.removed_ids, removed_id)[-limits.MAX_MEMBERS :])
    return leave(room, removed_id)


def rename(room: Room, player_id: str, name: str) -> Room:
    last_game = room.last_game and rename(room.last_game, player_id, name)
    name = names.distinct(room, player_id, name)
    for team in TEAMS:
        chat = tuple(
            replace(line, author_name=name) if line.author_id == player_id else line
            for line in room.side(team).chat
        )
        room = room.with_side(team, chat=chat)
    members = tuple(replace(m, name=name) if m.id == player_id else m for m in room.members)
    return replace(room, members=members, last_game=last_game)


def erase(room: Room, player_id: str) -> Room:
    """Drop a person's id, name and chat lines. Their clues stay, with no author."""
    room = knowledge.anonymise(leave(room, player_id), player_id)
    for team in TEAMS:
        chat = tuple(line for line in room.side(team).chat if line.author_id != player_id)
        room = room.with_side(team, chat=chat)
    rounds = tuple(
        Round(_forget(played.white, player_id), played.black and _forget(played.black, player_id))
        for played in room.rounds
    )
    return replace(
        room,
        rounds=rounds,
        removed_ids=tuple(id_ for id_ in room.removed_ids if id_ != player_id),
        time_out=room.time_out and _forget_draft(room.time_out, player_id),
        last_game=room.last_game and erase(room.last_game, player_id),
    )


def _forget(turn: Turn, player_id: str) -> Turn:
    if turn.encryptor_id != player_id:
        return turn
    return replace(turn, encryptor_id=None, clue_draft=None)


def _forget_draft(time_out: TimeOut, player_id: str) -> TimeOut:
    if time_out.encryptor_id != player_id:
        return time_out
    refused = tuple(replace(clue, detail="", params={}) for clue in time_out.refused)
    return replace(time_out, encryptor_id=None, refused=refused)
