"""Requests and replies of the daily code."""

import re
from typing import Any

from marshmallow import fields, post_load
from marshmallow.validate import OneOf

from cipherday import limits
from cipherday.api.schemas.base import CODE, DATE, INSTANT, Input, Reply, doc
from cipherday.api.schemas.fields import (
    DATE_ERRORS,
    STRICT,
    Code,
    Seed,
    TimeZone,
    folded,
    supported_year,
)
from cipherday.errors import Invalid
from cipherday.rules.daily.colouring import Colour
from cipherday.rules.daily.game import Mode, Result, Status

_MODES_OF_FIELD = {
    "date": (Mode.ARCHIVE, Mode.DAILY),
    "seed": (Mode.PRACTICE,),
    "challenge": (Mode.CHALLENGE,),
}
_NEEDED_BY_MODE = {Mode.ARCHIVE: "date", Mode.CHALLENGE: "challenge"}


def _challenge_id(typed: str) -> str:
    in_link = re.search(r"challenge=(\w+)", typed)
    return (in_link[1] if in_link else typed.strip()).lower()[:64]


def distribution() -> fields.Field[Any]:
    return fields.List(
        fields.Integer(),
        metadata=doc(
            "Wins on try 1 to try 6.", minItems=6, maxItems=6, examples=[[0, 0, 1, 4, 5, 1]]
        ),
    )


class PuzzleQuery(Input):
    timezone = TimeZone(
        load_default="UTC",
        metadata=doc("An IANA time zone, in any letter case.", examples=["Europe/Paris"]),
    )


class ResultsQuery(Input):
    date = fields.Date(
        required=True,
        pre_load=folded,
        validate=supported_year,
        error_messages=DATE_ERRORS,
        metadata=doc(examples=["2026-03-01"]),
    )


class NewGame(Input):
    mode = fields.String(
        pre_load=folded, validate=OneOf([*Mode]), metadata=doc("`daily` if left out.")
    )
    date = fields.Date(
        pre_load=folded,
        validate=supported_year,
        error_messages=DATE_ERRORS,
        metadata=doc("For `archive`: any earlier date from 2026-01-01."),
    )
    seed = Seed(
        limits.SEED_LENGTH,
        metadata=doc('For `practice`: the same seed gives the same code everywhere. 7 equals "7".'),
    )
    challenge = fields.String(
        post_load=_challenge_id, metadata=doc("For `challenge`: its id or its link.")
    )
    hard = fields.Boolean(
        metadata=doc("Hard mode, by default the player's setting. Ignored after the first move."),
        **STRICT,
    )

    @post_load
    def fit_mode(self, body: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        mode = body.setdefault("mode", Mode.DAILY)
        for name, modes in _MODES_OF_FIELD.items():
            if name in body and mode not in modes:
                detail = f"'{name}' does not go with mode '{mode}'. Set mode to '{modes[0]}'."
                raise Invalid("wrong_mode", detail, pointer=f"/{name}")
        needed = _NEEDED_BY_MODE.get(mode)
        if needed and needed not in body:
            detail = f"'{needed}' is missing, and mode '{mode}' needs it. Add it."
            raise Invalid("invalid_field", detail, pointer=f"/{needed}")
        return body


class GameChange(Input):
    hard = fields.Boolean(
        required=True,
        metadata=doc("True before the first move; false until the result.", examples=[True]),
        **STRICT,
    )


class NewGuess(Input):
    guess = Code(
        required=True,
        metadata=doc(
            "Five digits. Spaces and dashes are ignored.", examples=["01234"], minLength=5
        ),
    )


class Puzzle(Reply):
    date = fields.String(metadata=doc("Today in this zone.", **DATE))
    number = fields.Integer(metadata=doc("Puzzle 1 is 2026-01-01.", examples=[425]))
    timezone = fields.String(metadata=doc("The zone as IANA spells it.", examples=["Europe/Paris"]))
    next_at = fields.String(metadata=doc("When the next puzzle arrives in this zone.", **INSTANT))
    now = fields.String(metadata=doc("The server's time, for clocks and countdowns.", **INSTANT))


class DayResults(Reply):
    date = fields.String(metadata=doc("The puzzle's date.", **DATE))
    played = fields.Integer(metadata=doc("Daily games with a result.", examples=[12]))
    won = fields.Integer(metadata=doc("Those that were won.", examples=[11]))
    distribution = distribution()
    average_score = fields.Float(
        allow_none=True, metadata=doc("Null until someone has played.", examples=[561.5])
    )


class Row(Reply):
    guess = fields.String(metadata=doc("The digits played.", **CODE))
    colours = fields.List(
        fields.String(validate=OneOf([*Colour])),
        metadata=doc("One per digit.", minItems=5, maxItems=5),
    )


class Joker(Reply):
    position = fields.Integer(metadata=doc("Counted from 0.", minimum=0, maximum=4))
    digit = fields.String(
        metadata=doc("The digit there, which every later guess must keep.", pattern="^[0-9]$")
    )
    rows_before = fields.Integer(
        metadata=doc("Rows played before it. Its position earns nothing in the later ones.")
    )


class Score(Reply):
    total = fields.Integer(
        metadata=doc("The sum of the three parts, and at least 0.", minimum=0, maximum=1000)
    )
    performance = fields.Integer(
        metadata=doc("For the tries used, or for the best row of a lost game.")
    )
    time = fields.Integer(metadata=doc("From -80 to 80."))
    jokers = fields.Integer(metadata=doc("-60 for each joker."))
    seconds = fields.Integer(metadata=doc("From the first move to the deciding guess."))


class Game(Reply):
    id = fields.String(metadata=doc("Opaque, and good for this player only."))
    mode = fields.String(
        validate=OneOf([*Mode]),
        metadata=doc("A daily game left undecided 3 hours past its day becomes `archive`."),
    )
    date = fields.String(allow_none=True, metadata=doc("Null for practice and challenges.", **DATE))
    number = fields.Integer(allow_none=True, metadata=doc("The puzzle's number, if it has a date."))
    challenge = fields.String(allow_none=True, metadata=doc("The challenge's id, in that mode."))
    hard = fields.Boolean(metadata=doc("Whether hard mode is on."))
    status = fields.String(
        validate=OneOf([*Status]),
        metadata=doc("`out_of_tries` is the choice that follows the sixth miss."),
    )
    result = fields.String(
        allow_none=True,
        validate=OneOf([*Result]),
        metadata=doc("Null until the deciding guess, then final."),
    )
    tries_left = fields.Integer(metadata=doc("Scored tries left.", minimum=0, maximum=6))
    guesses = fields.List(
        fields.Nested(Row), metadata=doc("In the order played, free play included.")
    )
    keypad = fields.Dict(
        values=fields.String(validate=OneOf([*Colour]), metadata=doc("The best colour earned.")),
        metadata={"description": "By digit. Digits not yet played are absent."},
    )
    jokers = fields.List(fields.Nested(Joker), metadata=doc("In the order taken."))
    moves = fields.List(
        fields.String(validate=OneOf(["guess", "joker", "free_play", "reveal"])),
        metadata=doc("The moves open now."),
    )
    started_at = fields.String(
        allow_none=True,
        metadata=doc("The first guess or joker, which starts the clock.", **INSTANT),
    )
    score = fields.Nested(Score, allow_none=True, metadata=doc("Null until there is a result."))
    solution = fields.String(
        allow_none=True, metadata=doc("Null until the game is finished.", **CODE)
    )
    share = fields.String(
        allow_none=True,
        metadata=doc(
            "Text to share, with no digit of any guess: a line such as `Cipherday #364 2/6 · 928 "
            "points`, then the colours. Null until a result."
        ),
    )


class GameList(Reply):
    games = fields.List(fields.Nested(Game), metadata=doc("Latest first."))
