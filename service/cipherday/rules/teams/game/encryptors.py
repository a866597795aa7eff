"""Who encrypts: the rotation, and standing in for an Encryptor who left."""

from cipherday.rules.teams import limits
from cipherday.rules.teams.game import knowledge
from cipherday.rules.teams.state import Room, Team
from cipherday.rules.teams.words.bundled import bundled_form


def needs_person(room: Room, team: Team) -> bool:
    """Whether the team has a keyword that computers do not know, so that none can encrypt."""
    settings = room.settings
    return bool(settings.own_words) and not all(
        bundled_form(keyword, settings.language) for keyword in room.side(team).keywords
    )


def candidate_ids(room: Room, team: Team) -> list[str]:
    """The team's players who can be its Encryptor."""
    if needs_person(room, team):
        return [person.id for person in room.people if person.team == team]
    return room.player_ids(team)


def next_in_line(room: Room, team: Team) -> str | None:
    """The player who has waited longest for the role, so that refills do not upset the order."""
    last_round = {
        turn.encryptor_id: number
        for number, played in enumerate(room.rounds)
        if (turn := played.turn(team))
    }
    return min(candidate_ids(room, team), key=lambda id_: last_round.get(id_, -1), default=None)


def is_wanted(room: Room, team: Team) -> bool:
    """Whether the team has clues to write and nobody to write them."""
    turn = room.turn(team)
    if turn is None or turn.clues is not None:
        return False
    return turn.encryptor_id not in candidate_ids(room, team)


def falls_to(room: Room, team: Team, newcomer_id: str) -> bool:
    """Whether someone about to sit down replaces an Encryptor who left.

    The first back in an empty team is kept as its guesser, so that the Encryptor can return too.
    """
    has_guesser = bool(room.player_ids(team))
    knows_code = knowledge.was_replaced(room, team, newcomer_id)
    return is_wanted(room, team) and (has_guesser or knows_code)


def appoint(room: Room, team: Team, player_id: str | None) -> Room:
    turn = room.turn(team)
    assert turn is not None
    former = turn.former_encryptor_ids
    # A computer that was removed never returns, so only people need remembering.
    if turn.encryptor_id and knowledge.has_played_for(room, team, turn.encryptor_id):
        former += (turn.encryptor_id,)
    former = tuple(id_ for id_ in former if not knowledge.is_among(room, player_id, (id_,)))
    return room.with_turn(team, encryptor_id=player_id, former_encryptor_ids=former)


def cover_absence(room: Room, team: Team) -> Room:
    """Pass a departed Encryptor's role to a teammate, if that leaves somebody to guess."""
    if not is_wanted(room, team) or len(room.player_ids(team)) < limits.MIN_TEAM_SIZE:
        return room
    successor_id = next_in_line(room, team)
    return appoint(room, team, successor_id) if successor_id else room
