"""Replies about the service itself, and the problem document."""

from marshmallow import fields

from cipherday.api.schemas.parts import Reply, boolean, integer, open_enum, string
from cipherday.error_codes import ERROR_CODES


class Service(Reply):
    version = string("The release.", examples=["1.0.0"])
    team_game = boolean("False if the operator has switched the team game off.")
    computer_players = open_enum(
        ("standby", "loading", "ready", "basic", "off"),
        "On this instance: not needed yet; playing by letters while their model loads; playing "
        "with it; playing without it; or switched off. They can be seated unless it is `off`.",
    )
    contact = string(
        "How players reach the operator: an email address, a link or a few words.",
        null=True,
        examples=["admin@example.org"],
    )


class Health(Reply):
    status = string("Anything else is a problem document.", enum=["ok"])


class FieldError(Reply):
    pointer = string("A JSON Pointer into the body, or `/` and a query parameter's name.")
    detail = string("What is wrong with that value.")


class Problem(Reply):
    type = string("Always `about:blank`: `code` tells problems apart.")
    title = string("The status in words.")
    status = integer("The HTTP status.")
    code = open_enum(ERROR_CODES, "Stable, for programs.")
    detail = string("The cause and the remedy, in English. Its wording may change.")
    params = fields.Dict(
        values=fields.Raw(metadata={"type": ["string", "integer"]}),
        metadata={"description": "The values quoted in `detail`, for wording it yourself."},
    )
    errors = fields.List(
        fields.Nested(FieldError), metadata={"description": "The fields at fault, if any."}
    )
