"""Requests and replies of friends' groups."""

from marshmallow import Schema, fields

from cipherday import limits
from cipherday.api import fields as given
from cipherday.api import links
from cipherday.api.schemas.parts import array, boolean, day, integer, link, string


class NewGroup(Schema):
    name = given.line(limits.GROUP_NAME_LENGTH, required=True, examples=["Night shift"])


class LeaderboardQuery(Schema):
    date = given.day(description="The last day counted. The caller's today by default.")
    days = given.query_integer(1, 7, default=1, description="How many days to add up.")


class Group(Schema):
    id = string("Whoever knows it can join.", examples=["p6tj2ydc4rkv7bqe"])
    name = string("Plain text.", examples=["Night shift"])
    url = link(links.GROUP)
    member_count = integer("At most 100.", examples=[4])
    is_member = boolean("Whether the caller is in it.")


class GroupList(Schema):
    groups = array(Group, "In the order joined.")


class LeaderboardEntry(Schema):
    rank = integer("Equal scores share a rank.", examples=[1])
    name = string("Plain text.", examples=["Player K3XQ"])
    is_you = boolean("Whether this is the caller.")
    score = integer("Summed over the days, as are the fields below.", examples=[628])
    tries = integer("A lost game counts 6.", examples=[4])
    jokers = integer("Jokers that cost points.", examples=[1])
    played = integer("Daily games with a result.", examples=[1])
    won = integer("Those that were won.", examples=[1])


class Leaderboard(Schema):
    date = day("The last day counted.")
    days = integer("How many days are added up.", examples=[1])
    entries = array(LeaderboardEntry, "Members with a result, best first.")
    waiting = array(fields.String(), "The names of the other members.")
