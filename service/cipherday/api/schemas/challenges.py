"""Requests and replies of challenges."""

from marshmallow import fields
from marshmallow.validate import OneOf

from cipherday.api.http import links
from cipherday.api.schemas.base import CODE, INSTANT, Input, Reply, doc
from cipherday.api.schemas.fields import Code, Link
from cipherday.api.schemas.people import Person
from cipherday.rules.daily.game import Result


class NewChallenge(Input):
    code = Code(
        required=True, metadata=doc("The five digits to be found.", examples=["75370"], minLength=5)
    )


class Challenge(Reply):
    id = fields.String(metadata=doc("Says nothing about the code.", examples=["k3xq7mfa2wzd5hnb"]))
    url = Link(links.CHALLENGE)
    expires_at = fields.String(
        metadata=doc("After this, no new game can start from it.", **INSTANT)
    )


class OwnChallenge(Challenge):
    code = fields.String(metadata=doc("The code that the player set.", **CODE))


class _Outcome(Reply):
    result = fields.String(
        validate=OneOf([*Result]), metadata=doc("Of the player's first game from this challenge.")
    )
    tries = fields.Integer(metadata=doc("A lost game counts 6.", examples=[4]))
    jokers = fields.Integer(metadata=doc("Jokers that cost points.", examples=[1]))
    score = fields.Integer(metadata=doc("The total.", examples=[628]))
    hard = fields.Boolean(metadata=doc("Whether it was played in hard mode."))


class ChallengeResult(Person, _Outcome):
    pass


class OwnChallengeResult(_Outcome):
    challenge = fields.String(metadata=doc("The challenge's id."))


class ChallengeDetails(Challenge):
    is_yours = fields.Boolean(metadata=doc("Whether the caller made it."))
    is_full = fields.Boolean(metadata=doc("Whether it has 200 results, and so keeps no more."))
    has_your_result = fields.Boolean(metadata=doc("Whether its maker sees a result of the caller."))
    results = fields.List(
        fields.Nested(ChallengeResult), metadata=doc("Best first. Empty for all but its maker.")
    )


class ChallengeSummary(OwnChallenge):
    result_count = fields.Integer(
        metadata=doc("Players with a result, the maker apart.", examples=[3])
    )
    results = fields.List(
        fields.Nested(ChallengeResult),
        metadata=doc("The best 10. `GET /challenges/{id}` has them all."),
    )


class ChallengeList(Reply):
    challenges = fields.List(fields.Nested(ChallengeSummary), metadata=doc("Latest first."))
