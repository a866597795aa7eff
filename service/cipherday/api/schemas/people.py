"""How other players appear on boards and in lists."""

from cipherday.api.schemas.parts import Reply, boolean, string


class Person(Reply):
    player_id = string("Tells namesakes apart.", examples=["k3xq7mfa2wzd5hnb"])
    name = string("Plain text.", examples=["Player K3XQ"])
    has_name = boolean("False while the name is a generated one.")
    is_you = boolean("Whether this is the caller.")
