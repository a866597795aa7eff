"""Requests and replies about a player and their data."""

from typing import Any

from marshmallow import Schema, post_load

from cipherday import limits
from cipherday.api.http import links
from cipherday.api.schemas import enums
from cipherday.api.schemas import fields as given
from cipherday.api.schemas.challenges import OwnChallenge, OwnChallengeResult
from cipherday.api.schemas.daily import Game, distribution
from cipherday.api.schemas.groups import Group
from cipherday.api.schemas.parts import (
    Reply,
    array,
    boolean,
    day,
    instant,
    integer,
    link,
    long_array,
    nested,
    number,
    one_of,
    string,
)
from cipherday.api.schemas.people import Person
from cipherday.api.schemas.rooms import Room
from cipherday.errors import Invalid


def _transfer_code(description: str, **options: Any) -> given.Value:
    return given.text(
        lambda typed: typed.rpartition("#transfer=")[2],
        description=f"{description}The code in any case and spacing, or its link.",
        **options,
    )


class _Profile(Schema):
    timezone = given.timezone()
    name = given.line(
        limits.NAME_LENGTH,
        allow_none=True,
        description="Shown to groups and rooms. Null gives a generated one.",
        examples=["Night owl"],
    )


class PlayerChange(_Profile):
    timezone_chosen = given.flag(description="See the player's field of this name.")
    hard = given.flag(description="Also switches every game of theirs that has had no move.")


class NewSession(_Profile):
    transfer_code = _transfer_code("Joins an existing player, and goes with no name or zone. ")
    replace = given.flag(
        description="With a transfer code: also end the session that this request carries. If "
        "that leaves its player with none, they leave their groups."
    )

    @post_load
    def refuse_mixture(self, body: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        if "transfer_code" in body and body.keys() & {"name", "timezone"}:
            raise Invalid(
                "invalid_field",
                "A transfer keeps the player's name and zone. Send 'transfer_code' alone.",
                pointer="/transfer_code",
            )
        if body.get("replace") and "transfer_code" not in body:
            detail = "'replace' goes with 'transfer_code'. Add the code, or leave it out."
            raise Invalid("invalid_field", detail, pointer="/replace")
        return body


class TransferCodeCheck(Schema):
    transfer_code = _transfer_code("", required=True, examples=["K7MQ-4DWX-9RCP"])


class HistoryQuery(Schema):
    before = given.day(description="Only earlier dates. Pass a page's `next_before`.")
    limit = given.query_integer(1, limits.HISTORY_PAGE, default=limits.HISTORY_DEFAULT_PAGE)


class CalendarQuery(Schema):
    month = given.month(required=True, examples=["2026-03"])


class Player(Reply):
    id = string("Public: rooms show it.", examples=["k3xq7mfa2wzd5hnb"])
    name = string("Plain text.", examples=["Night owl"])
    has_name = boolean("False while the name is a generated one.")
    timezone = string("Its midnight brings this player's next code.", examples=["Europe/Paris"])
    timezone_chosen = boolean("Picked by hand, so no client should replace it with a device's.")
    hard = boolean("Whether new games start in hard mode.")


class Session(Reply):
    token = string(
        "Secret, and shown only here. Send it as a Bearer token.",
        examples=["k3xq7mfa2wzd5hnb.5f0…"],
    )
    player = nested(Player, "Whom the token stands for.")


class TransferCode(Reply):
    transfer_code = string("Good once. It replaces any earlier one.", examples=["K7MQ-4DWX-9RCP"])
    expires_at = instant("10 minutes from now.")
    url = link(links.TRANSFER, "Opens the page with the code filled in.")
    qr = string("That link as a QR code: an SVG data URI.", examples=["data:image/svg+xml;…"])


class ReplacedPlayer(Person):
    is_only_session = boolean("Whether no other device can reach this player.")


class TransferPreview(Reply):
    player = nested(Person, "Whose code it is.")
    replaces = nested(
        ReplacedPlayer, "The caller, if they are another player and have played.", null=True
    )


class OpenGame(Game):
    counts_until = instant("Undecided after this, it becomes an archive game.")


class OpenGames(Reply):
    games = array(OpenGame, "Undecided daily games, with or without a move, latest first.")


class Stats(Reply):
    played = integer("Daily games with a result. No other mode counts.", examples=[12])
    won = integer("Those that were won.", examples=[11])
    current_streak = integer("Consecutive dates won, up to today or yesterday.", examples=[3])
    best_streak = integer("The longest such run.", examples=[8])
    distribution = distribution()
    average_score = number("Null before the first result.", null=True, examples=[561.5])
    best_score = integer("Null before the first result.", null=True, examples=[808])


class History(Reply):
    games = long_array(Game, "Daily and archive games with a result, latest first.", batch=1)
    next_before = day("Pass as `before` for the next page. Null on the last.", null=True)


class CalendarDay(Reply):
    date = day("The puzzle's date.")
    mode = one_of(enums.DATED_MODE, "Only `daily` counts in statistics.")
    status = one_of(enums.STATUS, "As in the game.")
    is_started = boolean("False for a game that was opened and has had no move.")
    result = one_of(enums.RESULT, "As in the game.", null=True)
    tries = integer("Scored rows played.", examples=[4])
    score = integer("The total, once there is a result.", null=True, examples=[628])


class Calendar(Reply):
    month = string("As asked.", examples=["2027-03"])
    days = array(CalendarDay, "The dates that have a game, earliest first.")


class OwnChatLine(Reply):
    room = string("The room's id.")
    text = string("Plain text.")


class Export(Reply):
    player = nested(Player, "The profile.")
    created_at = instant("The first session.")
    session_count = integer("Sessions that are open.", examples=[2])
    stats = nested(Stats, "As in `/me/stats`.")
    games = long_array(Game, "Every game kept. One in play has no solution here either.", batch=1)
    challenges = array(OwnChallenge, "Those that the player set and that have not expired.")
    challenge_results = array(OwnChallengeResult, "What others' challenges hold of the player.")
    groups = array(Group, "Those that the player is in.")
    rooms = long_array(Room, "Those that the player is in, as they see them.", batch=1)
    chat = long_array(OwnChatLine, "Every line of theirs that a room still holds.")
