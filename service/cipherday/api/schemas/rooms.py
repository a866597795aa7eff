"""Replies of the team game. Every key is present, and null when the viewer may not know it."""

from typing import get_args

from marshmallow import Schema

from cipherday.api import links
from cipherday.api.schemas import enums
from cipherday.api.schemas.enums import TEAM
from cipherday.api.schemas.parts import (
    array,
    boolean,
    instant,
    integer,
    link,
    nested,
    one_of,
    string,
)
from cipherday.rules.teams.moves import MoveName


class RoomPlayer(Schema):
    id = string()
    name = string("Plain text.")


class RoomSettings(Schema):
    timer = one_of(enums.TIMER)
    timer_seconds = integer()
    language = one_of(enums.LANGUAGE, "Of the bundled keywords.")
    own_words = boolean("Whether the host gave a list, which is never shown.")


class RoomHostClaim(Schema):
    player = nested(RoomPlayer)
    passes_at = instant("When they become host, unless the host moves before then.")


class RoomYou(Schema):
    id = string(null=True)
    team = one_of(TEAM, null=True)
    is_host = boolean()
    is_encryptor = boolean()
    is_muted = boolean("An Encryptor is, until their code is revealed.")
    keywords = array(string(), "The team's, numbered from 1.", null=True)
    code = array(integer(), "Only the Encryptor has one.", null=True)


class RoomTeam(Schema):
    players = array(RoomPlayer)
    interceptions = integer()
    miscommunications = integer()
    encryptor = string("A player's id.", null=True)
    vacant_seats = integer()
    notes = array(array(string()), "The revealed clues, under keyword numbers 1 to 4.")
    keywords = array(string(), "Null until the game is finished, as are the next two.", null=True)
    keyword_guess = array(string(), "Its tie-break guess at its rival's keywords.", null=True)
    keywords_found = integer("How many of those were right.", null=True)


class RoomTeams(Schema):
    white = nested(RoomTeam)
    black = nested(RoomTeam, "In a trio, the lone Interceptor.")


class RoomShownClues(Schema):
    team = one_of(TEAM)
    clues = array(string())
    timed_out = boolean("Whether the timer sent them. Then some may be blank.")


class RoomTurn(Schema):
    encryptor = nested(RoomPlayer, "Null once they have left.", null=True)
    clues = array(string())
    timed_out = boolean()
    code = array(integer())
    own_guess = array(integer())
    rival_guess = array(integer(), "Null in round 1.", null=True)
    intercepted = boolean()
    miscommunicated = boolean()


class RoomRound(Schema):
    round = integer()
    white = nested(RoomTurn)
    black = nested(RoomTurn, "Null until its reveal, and in a trio.", null=True)


class RoomDrafts(Schema):
    clues = array(string(), "The viewer's own.", null=True)
    guess = array(integer(null=True), "Shared by the team, as are the keywords.", null=True)
    keywords = array(string(), null=True)


class RoomSent(RoomDrafts):
    guess = array(integer(), "The team's, as are the keywords.", null=True)


class RoomChatLine(Schema):
    id = integer("Ids rise, and each team counts its own.")
    author = nested(RoomPlayer)
    text = string("Plain text.")


class RoomWait(Schema):
    action = one_of(enums.AWAITED, "`players` means that somebody must take a seat in that team.")
    team = one_of(TEAM, "Null when the host is awaited.", null=True)
    players = array(string(), "The ids of those who can do it.")


class RoomMove(Schema):
    move = string("An operation's id. Unused arguments are null.", enum=[*get_args(MoveName)])
    round = integer(null=True)
    target = one_of(TEAM, null=True)
    team = one_of(TEAM, null=True)


class RoomResult(Schema):
    winner = one_of(enums.WINNER)
    reason = one_of(enums.REASON, "The rule that decided it.")


class Room(Schema):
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
    you = nested(RoomYou, "The viewer.")
    drafts = nested(RoomDrafts, "Unsent work.")
    sent = nested(RoomSent, "Final, and awaiting the reveal.")
    chat = array(RoomChatLine, "The viewer's team chat.")
    moves = array(RoomMove, "Those open to the viewer, with the arguments that the state decides.")


class RoomList(Schema):
    rooms = array(Room, "Latest first.")


class Invitation(Schema):
    url = link(links.ROOM)
    join_code = string("The code to read aloud.", examples=["K7MQ4D"])
    qr = string("The link as a QR code: an SVG data URI.", examples=["data:image/svg+xml;…"])
