"""The coach's replies."""

from cipherday.api.schemas.daily import Joker
from cipherday.api.schemas.parts import (
    Reply,
    array,
    boolean,
    code,
    integer,
    long_array,
    nested,
    number,
    open_enum,
)
from cipherday.rules.daily.coach import Reason


class JokerAnalysis(Joker):
    candidates_before = integer("Codes still possible before this joker.", examples=[2513])
    candidates_after = integer("Those that have its digit.", examples=[229])


class Outlook(Reply):
    could_win = boolean("Whether the guess was one of the possible codes.")
    average_left = number("Codes left to find after it. A win leaves none.", examples=[2.9])
    most_left = integer("The same, after its worst colours.", examples=[5])
    win_chance = integer(
        "The percentage of possible codes found within the tries left. Null in free play, and "
        "when there are too many to work out.",
        null=True,
        minimum=0,
        maximum=100,
    )


class RowAnalysis(Reply):
    guess = code("The row as played.")
    tries_left = integer("Before this row. 0 in free play.", minimum=0, maximum=6)
    jokers = array(JokerAnalysis, "Those taken just before this row.")
    candidates_before = integer("Codes that fit the earlier rows and jokers.", examples=[76])
    candidates_after = integer("Those that also fit this row.", examples=[1])
    remaining = array(code("A code."), "Those codes, if there are 12 or fewer.", null=True)
    best_guess = code("The best guess found, or the player's if it was as good.")
    reason = open_enum(Reason, "Why `best_guess` is the pick.")
    played = nested(Outlook, "What the player's guess promised.")
    best = nested(Outlook, "What `best_guess` promised.")
    skill = integer(
        "The tries this guess could be expected to save, or its chance of winning if that is "
        "lower, as a percentage of the best guess's.",
        minimum=0,
        maximum=100,
        examples=[82],
    )
    luck = integer(
        "The percentage of possible codes that would have left more to find. 50 is average.",
        minimum=0,
        maximum=100,
        examples=[64],
    )


class Analysis(Reply):
    rows = long_array(RowAnalysis, "One per guess.", batch=6)
