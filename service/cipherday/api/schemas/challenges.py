"""Requests and replies of challenges."""

from marshmallow import Schema

from cipherday.api.http import links
from cipherday.api.schemas import enums
from cipherday.api.schemas import fields as given
from cipherday.api.schemas.parts import (
    Reply,
    array,
    boolean,
    code,
    instant,
    integer,
    link,
    long_array,
    one_of,
    string,
)
from cipherday.api.schemas.people import Person


class NewChallenge(Schema):
    code = given.code(description="The five digits to be found.", examples=["75370"])


class Challenge(Reply):
    id = string("Says nothing about the code.", examples=["k3xq7mfa2wzd5hnb"])
    url = link(links.CHALLENGE)
    expires_at = instant("After this, no new game can start from it.")


class OwnChallenge(Challenge):
    code = code("The code that the player set.")


class _Outcome(Reply):
    result = one_of(enums.RESULT, "Of the player's first game from this challenge.")
    tries = integer("A lost game counts 6.", examples=[4])
    jokers = integer("Jokers that cost points.", examples=[1])
    score = integer("The total.", examples=[628])
    hard = boolean("Whether it was played in hard mode.")


class ChallengeResult(Person, _Outcome):
    pass


class OwnChallengeResult(_Outcome):
    challenge = string("The challenge's id.")


class ChallengeDetails(Challenge):
    is_yours = boolean("Whether the caller made it.")
    results = long_array(ChallengeResult, "Best first. Empty for all but its maker.")


class ChallengeSummary(OwnChallenge):
    result_count = integer("Players with a result, the maker apart.", examples=[3])
    results = array(ChallengeResult, "The best 10. `GET /challenges/{id}` has them all.")


class ChallengeList(Reply):
    challenges = long_array(ChallengeSummary, "Latest first.", batch=3)
