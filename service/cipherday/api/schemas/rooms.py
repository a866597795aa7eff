"""Replies of the team game. Every key is present, and null when the viewer may not know it."""

from typing import get_args

from marshmallow import fields

from cipherday.api.http import links
from cipherday.api.schemas import enums
from cipherday.api.schemas.enums import TEAM
from cipherday.api.schemas.parts import (
    Reply,
    array,
    boolean,
    instant,
    integer,
    link,
    long_array,
    nested,
    one_of,
    open_enum,
    string,
)
from cipherday.rules.teams.lobby.seats import Obstacle
from cipherday.rules.teams.moves import MoveName
from cipherday.rules.teams.state import Level


class RoomPlayer(Reply):
    id = string()
    name = string("Plain text. A namesake in the room is numbered, as in `Sam (2)`.")
    is_computer = boolean()
    level = open_enum(get_args(Level), "A computer's; null for a person.", null=True)
    is_away = boolean("No stream open on the room, and no request to it for a minute.")


class RoomSettings(Reply):
    timer = one_of(enums.TIMER)
    timer_seconds = integer()
    language = one_of(enums.LANGUAGE, "Of the bundled keywords.")
    own_words = boolean("Whether the host gave a list, which is never shown.")
    own_word_count = integer("How many of the host's words the room holds.")


class RoomHostClaim(Reply):
    player = nested(RoomPlayer)
    passes_at = instant("When they become host, unless the host moves before then.")


class RoomSeatObstacles(Reply):
    white = open_enum(get_args(Obstacle), "The code that `take_seat` would refuse with.", null=True)
    black = open_enum(get_args(Obstacle), "The same for Black.", null=True)


class RoomYou(Reply):
    id = string(null=True)
    team = one_of(TEAM, null=True)
    is_host = boolean()
    is_encryptor = boolean()
    is_muted = boolean("An Encryptor is, until their code is revealed, unless intercepting.")
    keywords = array(string(), "The team's, numbered from 1.", null=True)
    code = array(integer(), "Only the Encryptor has one.", null=True)
    was_removed = boolean("By the host. It holds until the viewer enters or sits again.")
    was_replaced = boolean("As the Encryptor of a code that is still secret.")
    seat_obstacles = nested(RoomSeatObstacles, "Null for a team that the viewer is in or may join.")


class RoomTeam(Reply):
    players = array(RoomPlayer)
    interceptions = integer()
    miscommunications = integer()
    encryptor = string("A player's id.", null=True)
    vacant_seats = integer()
    notes = array(array(string()), "The revealed clues, under keyword numbers 1 to 4.")
    keywords = array(string(), "Null until the game is finished, as are the next three.", null=True)
    keyword_guess = array(string(), "Its tie-break guess at its rival's keywords.", null=True)
    keywords_found = integer("How many of those were right.", null=True)
    keyword_matches = array(boolean(), "Which of them counted.", null=True)
    can_add_computer = boolean("Whether the viewer may seat a computer here now.")


class RoomTeams(Reply):
    white = nested(RoomTeam)
    black = nested(RoomTeam, "In a trio, the lone Interceptor.")


class RoomShownClues(Reply):
    team = one_of(TEAM)
    clues = array(string())
    timed_out = boolean("Whether the timer sent them. Then some may be blank.")


class RoomTurn(Reply):
    encryptor = nested(RoomPlayer, "Null once they have left.", null=True)
    clues = array(string())
    timed_out = boolean()
    code = array(integer())
    own_guess = array(integer())
    rival_guess = array(integer(), "Null in round 1.", null=True)
    intercepted = boolean()
    miscommunicated = boolean()


class RoomRound(Reply):
    round = integer()
    white = nested(RoomTurn)
    black = nested(RoomTurn, "Null until its reveal, and in a trio.", null=True)


class RoomDrafts(Reply):
    clues = array(string(), "The viewer's own.", null=True)
    guess = array(integer(null=True), "Shared by the team, as are the keywords.", null=True)
    keywords = array(string(), null=True)
    revision = integer(
        "Rises as the team's shared drafts change, so a lower one than before marks a late copy.",
        null=True,
    )
    clues_revision = integer("The same for the viewer's clues, within one round.", null=True)


class RoomSuggestions(Reply):
    guess = array(integer(), null=True)
    keywords = array(string(), null=True)


class RoomSent(Reply):
    clues = array(string(), "The viewer's own.", null=True)
    guess = array(integer(), "The team's, as are the keywords.", null=True)
    keywords = array(string(), null=True)


class RoomClueRefusal(Reply):
    code = string("As in a Problem, like the other fields.")
    detail = string()
    pointer = string()
    params = fields.Dict(
        required=True, metadata={"additionalProperties": {"type": ["string", "integer"]}}
    )


class RoomTimeOut(Reply):
    round = integer()
    team = one_of(TEAM, "Whose Encryptor ran out of time.")
    illegal_clues = array(integer(), "The indexes of clues left blank for breaking a rule.")
    refusals = array(RoomClueRefusal, "Why, for their writer. Empty for everyone else.")


class RoomChatLine(Reply):
    id = integer("Ids rise, and each team counts its own.")
    author = nested(RoomPlayer)
    text = string("Plain text.")


class RoomWait(Reply):
    action = one_of(enums.AWAITED, "`players` means that somebody must take a seat in that team.")
    team = one_of(TEAM, "Null when the host is awaited.", null=True)
    players = array(string(), "The ids of those who can do it.")


class RoomMove(Reply):
    move = string("An operation's id. Unused arguments are null.", enum=[*get_args(MoveName)])
    round = integer(null=True)
    target = one_of(TEAM, null=True)
    team = one_of(TEAM, null=True)


class RoomResult(Reply):
    winner = one_of(enums.WINNER)
    reason = one_of(enums.REASON, "The rule that decided it.")


class PastGame(Reply):
    game = integer("Counts the deals.")
    variant = one_of(enums.VARIANT)
    max_rounds = integer()
    teams = nested(RoomTeams, "As they stood at the end.")
    rounds = array(RoomRound)
    result = nested(RoomResult)


class Room(Reply):
    id = string()
    url = link(links.ROOM)
    join_code = string()
    variant = one_of(enums.VARIANT)
    settings = nested(RoomSettings)
    phase = one_of(enums.PHASE)
    game = integer("Counts the deals.")
    round = integer("0 in the lobby.")
    max_rounds = integer()
    host = nested(RoomPlayer, null=True)
    host_claim = nested(RoomHostClaim, null=True)
    teams = nested(RoomTeams, "What everyone knows of each team.")
    spectators = array(RoomPlayer)
    shown_clues = nested(RoomShownClues, "Those whose code is being guessed.", null=True)
    rounds = array(RoomRound, "Each is listed from White's reveal on.")
    deadline = instant("The end of the sand timer.", null=True)
    waiting_for = array(RoomWait, "What the game waits for.")
    result = nested(RoomResult, null=True)
    time_out = nested(RoomTimeOut, "Until the next round's clues are shown.", null=True)
    last_game = nested(PastGame, "In the lobby, the last one finished here.", null=True)
    you = nested(RoomYou, "The viewer.")
    drafts = nested(RoomDrafts, "Unsent work.")
    suggestions = nested(RoomSuggestions, "What a computer proposes to the viewer's team.")
    sent = nested(RoomSent, "Final, and awaiting the reveal.")
    chat = array(RoomChatLine, "The viewer's team chat.")
    moves = array(RoomMove, "Those open to the viewer, with the arguments that the state decides.")


class RoomList(Reply):
    rooms = long_array(Room, "Latest first.", batch=1)


class Invitation(Reply):
    url = link(links.ROOM)
    join_code = string("The code to read aloud.", examples=["K7MQ4D"])
    qr = string("The link as a QR code: an SVG data URI.", examples=["data:image/svg+xml;…"])
