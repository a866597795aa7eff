"""Requests and replies of the daily code."""

import re
from typing import Any

from marshmallow import Schema, fields, post_load

from cipherday import limits
from cipherday.api.schemas import enums
from cipherday.api.schemas import fields as given
from cipherday.api.schemas.parts import (
    Reply,
    array,
    boolean,
    code,
    day,
    instant,
    integer,
    long_array,
    nested,
    number,
    one_of,
    string,
)
from cipherday.errors import Invalid
from cipherday.rules.daily.game import Mode
from cipherday.rules.text import bounded_line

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
    return array(
        fields.Integer(),
        "Wins on try 1 to try 6.",
        minItems=6,
        maxItems=6,
        examples=[[0, 0, 1, 4, 5, 1]],
    )


class PuzzleQuery(Schema):
    timezone = given.timezone(default="UTC")


class ResultsQuery(Schema):
    date = given.day(required=True, examples=["2026-03-01"])


class NewGame(Schema):
    mode = given.choice(enums.MODE, description="`daily` if left out.")
    date = given.day(description="For `archive`: any earlier date from 2026-01-01.")
    seed = given.Value(
        (str, int),
        "a string or a whole number",
        lambda seed: bounded_line(str(seed), limits.SEED_LENGTH),
        type=["string", "integer"],
        maxLength=limits.SEED_LENGTH,
        description='For `practice`: the same seed gives the same code everywhere. 7 equals "7".',
    )
    challenge = given.text(_challenge_id, description="For `challenge`: its id or its link.")
    hard = given.flag(
        description="Hard mode, by default the player's setting. Ignored after the first move."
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


class GameChange(Schema):
    hard = given.flag(required=True, examples=[True])


class NewGuess(Schema):
    guess = given.code(
        description="Five digits. Spaces and dashes are ignored.", examples=["01234"]
    )


class Puzzle(Reply):
    date = day("Today in this zone.")
    number = integer("Puzzle 1 is 2026-01-01.", examples=[425])
    timezone = string("The zone as IANA spells it.", examples=["Europe/Paris"])
    next_at = instant("When the next puzzle arrives in this zone.")
    now = instant("The server's time, for clocks and countdowns.")


class DayResults(Reply):
    date = day("The puzzle's date.")
    played = integer("Daily games with a result.", examples=[12])
    won = integer("Those that were won.", examples=[11])
    distribution = distribution()
    average_score = number("Null until someone has played.", null=True, examples=[561.5])


class Row(Reply):
    guess = code("The digits played.")
    colours = array(one_of(enums.COLOUR), "One per digit.", minItems=5, maxItems=5)


class Joker(Reply):
    position = integer("Counted from 0.", minimum=0, maximum=4)
    digit = string("The digit there, which every later guess must keep.", pattern="^[0-9]$")


class Score(Reply):
    total = integer("The sum of the three parts, and at least 0.", minimum=0, maximum=1000)
    performance = integer("For the tries used, or for the best row of a lost game.")
    time = integer("From -80 to 80.")
    jokers = integer("-60 for each joker.")
    seconds = integer("From the first move to the deciding guess.")


class Game(Reply):
    id = string("Opaque, and good for this player only.")
    mode = one_of(enums.MODE, "A daily game left undecided 3 hours past its day becomes `archive`.")
    date = day("Null for practice and challenges.", null=True)
    number = integer("The puzzle's number, if it has a date.", null=True)
    challenge = string("The challenge's id, in that mode.", null=True)
    hard = boolean("Whether hard mode is on.")
    status = one_of(enums.STATUS, "`out_of_tries` is the choice that follows the sixth miss.")
    result = one_of(enums.RESULT, "Null until the deciding guess, then final.", null=True)
    tries_left = integer("Scored tries left.", minimum=0, maximum=6)
    guesses = array(Row, "In the order played, free play included.")
    keypad = fields.Dict(
        values=one_of(enums.COLOUR, "The best colour earned."),
        required=True,
        metadata={"description": "By digit. Digits not yet played are absent."},
    )
    jokers = array(Joker, "In the order taken.")
    moves = array(one_of(enums.GAME_MOVE), "The moves open now.")
    started_at = instant("The first guess or joker, which starts the clock.", null=True)
    score = nested(Score, "Null until there is a result.", null=True)
    solution = code("Null until the game is finished.", null=True)
    share = string("Text to share, with no digit of any guess. Null until a result.", null=True)


class GameList(Reply):
    games = long_array(Game, "Latest first.", batch=1)
