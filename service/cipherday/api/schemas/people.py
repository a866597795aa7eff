"""How other players appear on boards and in lists."""

from marshmallow import Schema

from cipherday.api.schemas.parts import boolean, string


class Person(Schema):
    player_id = string("Tells namesakes apart.", examples=["k3xq7mfa2wzd5hnb"])
    name = string("Plain text.", examples=["Player K3XQ"])
    has_name = boolean("False while the name is a generated one.")
    is_you = boolean("Whether this is the caller.")
