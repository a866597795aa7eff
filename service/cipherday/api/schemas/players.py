"""Requests and replies about a player and their data."""

from typing import Any

from marshmallow import Schema, post_load

from cipherday import limits
from cipherday.api import fields as given
from cipherday.api import links
from cipherday.api.schemas import enums
from cipherday.api.schemas.games import Challenge, Game, distribution
from cipherday.api.schemas.groups import Group
from cipherday.api.schemas.parts import (
    array,
    boolean,
    code,
    day,
    instant,
    integer,
    link,
    nested,
    number,
    one_of,
    string,
)
from cipherday.api.schemas.rooms import Room
from cipherday.errors import Invalid


class PlayerChange(Schema):
    timezone = given.timezone()
    name = given.line(
        limits.NAME_LENGTH,
        allow_none=True,
        description="Shown to groups and rooms. Null gives a generated one.",
        examples=["Night owl"],
    )


class NewSession(PlayerChange):
    transfer_code = given.text(
        lambda typed: typed.rpartition("#transfer=")[2],
        description="Joins an existing player, and goes alone. The code in any case and spacing, "
        "or its link.",
    )

    @post_load
    def refuse_mixture(self, body: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        if "transfer_code" in body and len(body) > 1:
            raise Invalid(
                "invalid_field",
                "A transfer keeps the player's name and zone. Send 'transfer_code' alone.",
                pointer="/transfer_code",
            )
        return body


class HistoryQuery(Schema):
    before = given.day(description="Only earlier dates. Pass a page's `next_before`.")
    limit = given.query_integer(1, limits.HISTORY_PAGE, default=limits.HISTORY_DEFAULT_PAGE)


class CalendarQuery(Schema):
    month = given.month(required=True, examples=["2026-03"])


class Player(Schema):
    id = string("Public: rooms show it.", examples=["k3xq7mfa2wzd5hnb"])
    name = string("Plain text.", examples=["Night owl"])
    has_name = boolean("False while the name is a generated one.")
    timezone = string("Its midnight brings this player's next code.", examples=["Europe/Paris"])


class Session(Schema):
    token = string(
        "Secret, and shown only here. Send it as a Bearer token.",
        examples=["k3xq7mfa2wzd5hnb.5f0…"],
    )
    player = nested(Player, "Whom the token stands for.")


class TransferCode(Schema):
    transfer_code = string("Good once. It replaces any earlier one.", examples=["K7MQ-4DWX-9RCP"])
    expires_at = instant("10 minutes from now.")
    url = link(links.TRANSFER, "Opens the page with the code filled in.")
    qr = string("That link as a QR code: an SVG data URI.", examples=["data:image/svg+xml;…"])


class Stats(Schema):
    played = integer("Daily games with a result. No other mode counts.", examples=[12])
    won = integer("Those that were won.", examples=[11])
    current_streak = integer("Consecutive dates won, up to today or yesterday.", examples=[3])
    best_streak = integer("The longest such run.", examples=[8])
    distribution = distribution()
    average_score = number("Null before the first result.", null=True, examples=[561.5])
    best_score = integer("Null before the first result.", null=True, examples=[808])


class History(Schema):
    games = array(Game, "Daily and archive games with a result, latest first.")
    next_before = day("Pass as `before` for the next page. Null on the last.", null=True)


class CalendarDay(Schema):
    date = day("The puzzle's date.")
    mode = one_of(enums.DATED_MODE, "Only `daily` counts in statistics.")
    status = one_of(enums.STATUS, "As in the game.")
    result = one_of(enums.RESULT, "As in the game.", null=True)
    tries = integer("Scored rows played.", examples=[4])
    score = integer("The total, once there is a result.", null=True, examples=[628])


class Calendar(Schema):
    month = string("As asked.", examples=["2027-03"])
    days = array(CalendarDay, "The dates that have a game, earliest first.")


class OwnChallenge(Challenge):
    code = code("The code that the player set.")


class OwnChatLine(Schema):
    room = string("The room's id.")
    text = string("Plain text.")


class Export(Schema):
    player = nested(Player, "The profile.")
    created_at = instant("The first session.")
    session_count = integer("Sessions that are open.", examples=[2])
    stats = nested(Stats, "As in `/me/stats`.")
    games = array(Game, "Every game kept. One still in play has no solution here either.")
    challenges = array(OwnChallenge, "Those that the player set and that have not expired.")
    groups = array(Group, "Those that the player is in.")
    rooms = array(Room, "Those that the player is in, as they see them.")
    chat = array(OwnChatLine, "Every line of theirs that a room still holds.")
