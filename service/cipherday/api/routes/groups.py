"""Friends' groups and their boards."""

from cipherday.api.auth import caller, player_required
from cipherday.api.blueprint import PREFIX, Blueprint, Json
from cipherday.api.context import services
from cipherday.api.schemas import groups as schemas
from cipherday.play import groups

blp = Blueprint(
    "Groups",
    __name__,
    url_prefix=PREFIX,
    description="Boards of daily results among friends. There is no global ranking.",
)


@blp.post("/groups")
@player_required
@blp.arguments(schemas.NewGroup)
@blp.response(201, schemas.Group)
@blp.alt_response(404, "Problem404")
def create_group(body: Json) -> Json:
    """Start a group

    The caller is its first member.
    """
    return groups.create(services(), caller(), body["name"])


@blp.get("/groups")
@player_required
@blp.response(200, schemas.GroupList)
def list_groups() -> Json:
    """List the player's groups"""
    return {"groups": groups.mine(services(), caller())}


@blp.get("/groups/<id>")
@player_required
@blp.response(200, schemas.Group)
def get_group(id: str) -> Json:
    """Look at a group before joining"""
    return groups.show(services(), caller(), id)


@blp.put("/groups/<id>/membership")
@player_required
@blp.response(200, schemas.Group)
def join_group(id: str) -> Json:
    """Join a group"""
    return groups.join(services(), caller(), id)


@blp.delete("/groups/<id>/membership")
@player_required
@blp.response(204)
def leave_group(id: str) -> None:
    """Leave a group

    The last member to leave deletes it.
    """
    groups.leave(services(), caller(), id)


@blp.get("/groups/<id>/leaderboard")
@player_required
@blp.arguments(schemas.LeaderboardQuery, location="query")
@blp.response(200, schemas.Leaderboard)
def get_leaderboard(query: Json, id: str) -> Json:
    """Read a group's board

    For members only. It counts daily games and shows no digits.
    """
    return groups.leaderboard(services(), caller(), id, query.get("date"), query.get("days", 1))
