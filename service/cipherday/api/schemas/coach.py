"""The coach's replies."""

from marshmallow import fields
from marshmallow.validate import OneOf

from cipherday.api.schemas.base import CODE, Reply, doc
from cipherday.api.schemas.daily import Joker
from cipherday.rules.daily.coach import Reason


class JokerAnalysis(Joker):
    class Meta(Joker.Meta):
        exclude = ("rows_before",)

    candidates_before = fields.Integer(
        metadata=doc("Codes still possible before this joker.", examples=[2513])
    )
    candidates_after = fields.Integer(metadata=doc("Those that have its digit.", examples=[229]))


class Outlook(Reply):
    could_win = fields.Boolean(metadata=doc("Whether the guess was one of the possible codes."))
    average_left = fields.Float(
        metadata=doc("Codes left to find after it. A win leaves none.", examples=[2.9])
    )
    most_left = fields.Integer(metadata=doc("The same, after its worst colours.", examples=[5]))
    win_chance = fields.Integer(
        allow_none=True,
        metadata=doc(
            "The percentage of possible codes found within the tries left. Null in free play, and "
            "when there are too many to work out.",
            minimum=0,
            maximum=100,
        ),
    )


class RowAnalysis(Reply):
    guess = fields.String(metadata=doc("The row as played.", **CODE))
    tries_left = fields.Integer(
        metadata=doc("Before this row. 0 in free play.", minimum=0, maximum=6)
    )
    jokers = fields.List(
        fields.Nested(JokerAnalysis), metadata=doc("Those taken just before this row.")
    )
    candidates_before = fields.Integer(
        metadata=doc("Codes that fit the earlier rows and jokers.", examples=[76])
    )
    candidates_after = fields.Integer(metadata=doc("Those that also fit this row.", examples=[1]))
    remaining = fields.List(
        fields.String(metadata=doc("A code.", **CODE)),
        allow_none=True,
        metadata=doc("Those codes, if there are 12 or fewer."),
    )
    best_guess = fields.String(
        metadata=doc("The best guess found, or the player's if it was as good.", **CODE)
    )
    reason = fields.String(validate=OneOf([*Reason]), metadata=doc("Why `best_guess` is the pick."))
    played = fields.Nested(Outlook, metadata=doc("What the player's guess promised."))
    best = fields.Nested(Outlook, metadata=doc("What `best_guess` promised."))
    skill = fields.Integer(
        metadata=doc(
            "The tries this guess could be expected to save, or its chance of winning if that is "
            "lower, as a percentage of the best guess's.",
            minimum=0,
            maximum=100,
            examples=[82],
        )
    )
    luck = fields.Integer(
        metadata=doc(
            "The percentage of possible codes that would have left more to find. 50 is average.",
            minimum=0,
            maximum=100,
            examples=[64],
        )
    )


class Analysis(Reply):
    rows = fields.List(fields.Nested(RowAnalysis), metadata=doc("One per guess."))
