"""How other players appear on boards and in lists."""

from marshmallow import fields

from cipherday.api.schemas.base import Reply, doc


class Person(Reply):
    player_id = fields.String(metadata=doc("Tells namesakes apart.", examples=["k3xq7mfa2wzd5hnb"]))
    name = fields.String(metadata=doc("Plain text.", examples=["Player K3XQ"]))
    has_name = fields.Boolean(metadata=doc("False while the name is a generated one."))
    is_you = fields.Boolean(metadata=doc("Whether this is the caller."))
