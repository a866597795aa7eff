"""Moves that a room's `moves` cannot name, because a released enum never gains a value."""

from cipherday.api.auth import player_required
from cipherday.api.blueprint import PREFIX, Blueprint, Json
from cipherday.api.context import caller, services
from cipherday.api.routes.rooms import require_team_game
from cipherday.api.schemas import room_requests as schemas
from cipherday.api.schemas.rooms import Room
from cipherday.play import rooms
from cipherday.rules import teams

blp = Blueprint(
    "More room moves",
    __name__,
    url_prefix=f"{PREFIX}/rooms/<id>",
    description="A room's `moves` does not list these. Each says when it is open.",
)
blp.before_request(require_team_game)


@blp.post("/computers")
@player_required
@blp.arguments(schemas.NewComputer)
@blp.response(200, Room)
def add_computer(body: Json, id: str) -> Json:
    """Seat a computer (host)

    Open while the team's `can_add_computer` is true: in the lobby, or for a seat freed in
    mid-game. `remove` takes it away again.
    """
    return rooms.add_computer(services(), caller(), id, **body)


@blp.patch("/drafts/guess")
@player_required
@blp.arguments(schemas.CodeDraftEdit)
@blp.response(200, Room)
def edit_guess_draft(body: Json, id: str) -> Json:
    """Change some places of the team's draft guess

    Open whenever `draft_guess` is. What teammates put in the other places is kept.
    """
    changes = [(change["index"], change["digit"]) for change in body["changes"]]
    return rooms.move(
        services(), caller(), id, teams.edit_guess_draft, body["round"], body["target"], changes
    )


@blp.patch("/drafts/keywords")
@player_required
@blp.arguments(schemas.KeywordDraftEdit)
@blp.response(200, Room)
def edit_keyword_draft(body: Json, id: str) -> Json:
    """Change some words of the team's draft tie-break answer

    Open whenever `draft_keywords` is. What teammates put in the other places is kept.
    """
    changes = [(change["index"], change["word"]) for change in body["changes"]]
    return rooms.move(services(), caller(), id, teams.edit_keyword_draft, changes)
