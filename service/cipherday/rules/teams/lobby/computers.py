"""The seats of computers, and the moves that they owe. How they choose a move is not a rule."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from cipherday.rules.teams.guards import move, require_host
from cipherday.rules.teams.lobby import names, seats
from cipherday.rules.teams.state import TEAMS, Level, Member, Room, Team

Action = Literal["clues", "guess", "keywords"]

# One for each seat. They read the same in English and in French.
_NAMES = ("Ada", "Alan", "Grace", "Blaise", "Hedy", "Marian", "Joan", "Emmy")


class ComputerTask(NamedTuple):
    """A move that a computer owes. It is still wanted while `computer_tasks` lists an equal one."""

    player_id: str
    level: Level
    action: Action
    game: int
    round: int
    target: Team | None
    # What fixes the computer's choice, in a seeded room.
    seed: int | None = None


@move
def add_computer(room: Room, player_id: str, team: Team, level: Level = "normal") -> Room:
    """Seat a computer in the lobby, or in a seat that was freed in mid-game."""
    require_host(room, player_id)
    if room.vacant_seats(team) <= 0:
        raise seats.refusal("team_full", team)
    # An id is never used again, so a new computer inherits no role from one that was removed.
    room = replace(room, computers_added=room.computers_added + 1)
    computer_id = f"computer-{room.computers_added}"
    name = min((names.distinct(room, computer_id, name) for name in _NAMES), key=_is_numbered)
    return seats.sit(room, Member(computer_id, name, level=level), team)


def computer_tasks(room: Room) -> list[ComputerTask]:
    """At most one for each team. Computers rest while no person is in the room."""
    if not room.people:
        return []
    return [task for team in TEAMS if (task := _task(room, team))]


def _task(room: Room, team: Team) -> ComputerTask | None:
    side, turn = room.side(team), room.turn(team)
    if turn and turn.clues is None:
        writers = [m for m in room.members if m.team == team and m.id == turn.encryptor_id]
        return _first_computer(room, writers, "clues")
    if room.owes_guess(team):
        return _guessing_task(room, team, "guess", has_suggested=bool(side.suggested_guess))
    if room.phase == "tiebreak" and side.keyword_guess is None:
        return _guessing_task(room, team, "keywords", has_suggested=bool(side.suggested_keywords))
    return None


def _guessing_task(
    room: Room, team: Team, action: Action, *, has_suggested: bool
) -> ComputerTask | None:
    task = _first_computer(room, room.guessers(team), action)
    if task and has_suggested and task.player_id not in room.decider_ids(team):
        return None
    return task


def _first_computer(room: Room, players: list[Member], action: Action) -> ComputerTask | None:
    for player in players:
        if player.level:
            return ComputerTask(
                player.id, player.level, action, room.games_dealt, len(room.rounds), room.target
            )
    return None


def _is_numbered(name: str) -> bool:
    return name not in _NAMES
