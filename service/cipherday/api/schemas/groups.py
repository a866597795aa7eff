"""Requests and replies of friends' groups."""

from typing import Any

from marshmallow import Schema, fields, post_load

from cipherday import limits
from cipherday.api.http import links
from cipherday.api.schemas import fields as given
from cipherday.api.schemas.parts import (
    Reply,
    array,
    boolean,
    day,
    integer,
    link,
    long_array,
    string,
)
from cipherday.api.schemas.people import Person
from cipherday.errors import Invalid


class NewGroup(Schema):
    name = given.line(limits.GROUP_NAME_LENGTH, required=True, examples=["Night shift"])


class GroupChange(NewGroup):
    pass


class GroupMembership(Schema):
    observer = given.flag(
        description="An observer reads the board and is not on it. Left out, a newcomer goes on "
        "the board and a member stays as they are."
    )


class MembersQuery(Schema):
    after = given.text(str.strip, description="A page's `next_after`.")
    limit = given.query_integer(1, limits.MEMBERS_PAGE, default=limits.MEMBERS_DEFAULT_PAGE)


class LeaderboardQuery(Schema):
    date = given.day(description="The last day counted. The caller's today by default.")
    days = given.query_integer(1, 7, default=1, description="How many days to add up.")
    month = given.month(description="A calendar month. It goes alone.", examples=["2027-03"])

    @post_load
    def refuse_mixture(self, query: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        if "month" in query and len(query) > 1:
            detail = "'month' does not go with 'date' or 'days'. Send one or the other."
            raise Invalid("invalid_field", detail, pointer="/month")
        return query


class Group(Reply):
    id = string("Whoever knows it can join.", examples=["p6tj2ydc4rkv7bqe"])
    name = string("Plain text.", examples=["Night shift"])
    url = link(links.GROUP)
    owner_id = string(
        "The player who can rename, delete and remove.", examples=["k3xq7mfa2wzd5hnb"]
    )
    member_count = integer("Those on the board: at most 1,000.", examples=[4])
    observer_count = integer("Those who only read it: at most 100.", examples=[1])
    is_member = boolean("Whether the caller is in it, if only as an observer.")
    is_owner = boolean("Whether the caller owns it.")
    is_observer = boolean("Whether the caller is an observer.")
    is_removed = boolean("Whether the owner has removed the caller, who then cannot join.")


class GroupList(Reply):
    groups = array(Group, "In the order joined.")


class GroupMember(Person):
    is_owner = boolean("Whether they own the group.")
    is_observer = boolean("Whether they read the board without being on it.")


class GroupMembers(Reply):
    members = long_array(GroupMember, "In the order of their ids.")
    next_after = string("Pass as `after` for the next page. Null on the last.", null=True)


class LeaderboardMember(Person):
    streak = integer("Their current streak, whichever dates the board covers.", examples=[3])


class LeaderboardEntry(LeaderboardMember):
    rank = integer("Equal scores share a rank.", examples=[1])
    score = integer("Summed over the days, as are the fields below.", examples=[628])
    tries = integer("A lost game counts 6.", examples=[4])
    jokers = integer("Jokers that cost points.", examples=[1])
    played = integer("Daily games with a result.", examples=[1])
    won = integer("Those that were won.", examples=[1])


class Leaderboard(Reply):
    first_date = day("The first day counted.")
    date = day("The last day counted.")
    days = integer("How many days are added up.", examples=[1])
    entries = long_array(LeaderboardEntry, "Members with a result, best first.")
    waiting = array(fields.String(), "The names of the other members.")
    waiting_members = long_array(LeaderboardMember, "Those members, in the same order.")
