"""Anonymous sessions, statistics and a player's own data."""

from cipherday.api.http import auth, links
from cipherday.api.http.addresses import client_address
from cipherday.api.http.auth import ignores_idempotency_key, player_required, public
from cipherday.api.http.blueprint import PREFIX, Blueprint, Json
from cipherday.api.http.context import caller, services
from cipherday.api.http.throttling import long_running
from cipherday.api.schemas import players as schemas
from cipherday.usecases.daily import history
from cipherday.usecases.players import accounts, sessions, transfers

blp = Blueprint("Players", __name__, url_prefix=PREFIX, description=__doc__)


@blp.post("/sessions")
@public
@blp.arguments(schemas.NewSession)
@blp.response(201, schemas.Session)
@blp.alt_response(403, "Problem403")
@blp.alt_response(429, "Problem429")
@blp.alt_response(503, "Problem503")
def create_session(body: Json) -> Json:
    """Start a session

    Makes a new anonymous player, in UTC unless a zone is given. With a transfer code it opens
    another session for an existing player instead.
    """
    if "transfer_code" in body:
        replaced = auth.optional_caller() if body.get("replace") else None
        session = transfers.accept(services(), client_address(), body["transfer_code"], replaced)
    else:
        timezone = body.get("timezone", "UTC")
        session = sessions.sign_up(services(), client_address(), timezone, body.get("name"))
    auth.set_cookie(session["token"])
    return session


@blp.delete("/sessions/current")
@player_required
@ignores_idempotency_key
@blp.response(204)
def end_session() -> None:
    """End this session

    The player's other sessions and data stay.
    """
    sessions.sign_out(services(), caller())
    auth.clear_cookie()


@blp.get("/me")
@player_required
@blp.response(200, schemas.Player)
def get_player() -> Json:
    """Read the player"""
    return accounts.show(services(), caller())


@blp.patch("/me")
@player_required
@blp.arguments(schemas.PlayerChange)
@blp.response(200, schemas.Player)
def change_player(body: Json) -> Json:
    """Change the name, time zone or hard mode"""
    return accounts.edit(services(), caller().player, body, caller().receipt)


@blp.delete("/me")
@player_required
@ignores_idempotency_key
@blp.response(204)
def delete_player() -> None:
    """Erase the player

    Removes their sessions, games, challenges and results in others' challenges, and
    takes them out of groups and rooms.
    """
    accounts.erase(services(), caller().player)
    auth.clear_cookie()


@blp.get("/me/stats")
@player_required
@blp.response(200, schemas.Stats)
def get_stats() -> Json:
    """Read statistics and streaks"""
    return history.statistics(services(), caller())


@blp.get("/me/open-games")
@player_required
@blp.response(200, schemas.OpenGames)
def list_open_games() -> Json:
    """List the daily games that still count

    Yesterday's is among them for 3 hours after midnight, if it is undecided.
    """
    return history.open_games(services(), caller())


@blp.get("/me/history")
@player_required
@blp.arguments(schemas.HistoryQuery, location="query")
@blp.response(200, schemas.History)
def get_history(query: Json) -> Json:
    """Page through past games"""
    return history.decided_games(services(), caller(), query.get("before"), query["limit"])


@blp.get("/me/calendar")
@player_required
@blp.arguments(schemas.CalendarQuery, location="query")
@blp.response(200, schemas.Calendar)
def get_calendar(query: Json) -> Json:
    """Read one month at a glance"""
    return history.calendar(services(), caller(), query["month"])


@blp.get("/me/export")
@player_required
@long_running(accounts.count_export)
@blp.response(200, schemas.Export)
def export_player() -> Json:
    """Export everything held about the player"""
    return accounts.export(services(), caller())


@blp.post("/me/transfer-code")
@player_required
@ignores_idempotency_key
@blp.response(201, schemas.TransferCode)
def create_transfer_code() -> Json:
    """Make a code for another device

    That device passes it to `POST /sessions`. This one stays signed in.
    """
    offer = transfers.offer(services(), caller())
    return offer | {"qr": links.qr_code(links.url(links.TRANSFER, **offer))}


@blp.post("/transfer-codes/preview")
@public
@blp.arguments(schemas.TransferCodeCheck)
@blp.response(200, schemas.TransferPreview)
@blp.alt_response(403, "Problem403")
@blp.alt_response(429, "Problem429")
@blp.alt_response(503, "Problem503")
def preview_transfer_code(body: Json) -> Json:
    """Check a transfer code without using it

    Sent with a session, it also says whether the code is that player's own, and whom it would
    replace. A wrong code counts against the same limit as in `POST /sessions`.
    """
    caller = auth.optional_caller()
    return transfers.preview(services(), client_address(), body["transfer_code"], caller)
