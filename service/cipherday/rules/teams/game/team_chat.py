"""Each team's private chat."""

from cipherday.errors import Forbidden, Invalid
from cipherday.rules.teams import limits
from cipherday.rules.teams.guards import move, require_seat
from cipherday.rules.teams.state import ChatLine, Room
from cipherday.rules.text import bounded_line


@move
def chat(room: Room, player_id: str, text: str) -> Room:
    team = require_seat(room, player_id)
    if room.is_muted(player_id, team):
        raise Forbidden(
            "encryptor_muted", "The Encryptor stays silent. Write once your code is revealed."
        )
    cleaned = bounded_line(text, limits.MAX_CHAT_LINE_LENGTH, "/text")
    if not cleaned:
        raise Invalid("chat_blank", "This line is blank. Write something first.", pointer="/text")
    side, author = room.side(team), room.member(player_id)
    assert author is not None
    line = ChatLine(side.last_chat_id + 1, author.id, author.name, cleaned)
    kept = (*side.chat, line)[-limits.CHAT_LINES_KEPT :]
    return room.with_side(team, chat=kept, last_chat_id=line.id)
