"""Who is calling: a Bearer token from anywhere, or the cookie from our own pages."""

import re
from contextlib import suppress
from functools import wraps
from typing import Any

from flask import request
from msgspec import json
from werkzeug.http import parse_cookie

from cipherday import limits
from cipherday.api.http.addresses import is_https, origin
from cipherday.api.http.blueprint import View, marked
from cipherday.api.http.context import current_request, services
from cipherday.api.http.parser import read_json, refuse_any_field
from cipherday.errors import Forbidden, Invalid, Unauthenticated
from cipherday.usecases import allowances
from cipherday.usecases.daily import games
from cipherday.usecases.players.caller import Caller, authenticate

COOKIE = "cipherday_session"

_KEY = re.compile(f"[ -~]{{1,{limits.IDEMPOTENCY_KEY_LENGTH}}}")


def player_required(view: View) -> View:
    """Check the session and count the request, before the body is read or the view runs."""
    takes_key, takes_body = not hasattr(view, "ignores_key"), hasattr(view, "takes_body")
    preload = getattr(view, "preload", None)

    @wraps(view)
    def checked(**path_values: str) -> Any:
        req = current_request()
        fields = preload(*path_values.values()) if preload else ()
        caller = authenticate(services(), sent_token(), fields)
        if req.method not in ("GET", "HEAD"):
            if takes_key and (sent := req.environ.get("HTTP_IDEMPOTENCY_KEY")):
                key = _idempotency_key(sent)
                asked = (req.method, req.environ["PATH_INFO"], read_json())
                caller = caller.with_key(key, json.encode(asked, order="sorted"))
            if not takes_body:
                refuse_any_field()
        req.caller = caller
        if req.method == "DELETE":
            with allowances.deleting():
                return view(**path_values)
        return view(**path_values)

    return marked(is_public=False)(checked)


# Needs no session. A blueprint refuses a view with neither this nor `player_required`.
public = marked(is_public=True)
ignores_idempotency_key = marked(ignores_key=True)
# The session check then loads the game too, which saves a round trip.
preloads_game = marked(preload=games.fields_holding)


def optional_caller() -> Caller | None:
    """For a public view that does more when the request has a valid session."""
    with suppress(Unauthenticated):
        return authenticate(services(), sent_token())
    return None


def sent_token() -> str | None:
    authorization: str = current_request().environ.get("HTTP_AUTHORIZATION", "")
    scheme, _, token = authorization.partition(" ")
    # Any other scheme belongs to a proxy in front, such as Basic on a private deployment.
    if scheme.lower() == "bearer":
        return token.strip()
    # gunicorn joins repeated Cookie headers with commas.
    cookie = parse_cookie(request.headers.get("Cookie", "").replace(",", ";")).get(COOKIE)
    if cookie and not _is_own_origin():
        raise Forbidden(
            "foreign_origin",
            "The session cookie works only from this service's own pages. Send a Bearer token.",
        )
    if cookie:
        set_cookie(cookie)
    return cookie


def set_cookie(token: str, *, max_age: int = limits.PLAYER_LIFETIME) -> None:
    """Sent if the request succeeds. Another site's request never replaces a player's cookie."""
    if _is_own_origin():
        secure = "; Secure" if is_https(services().settings, request) else ""
        attributes = f"Max-Age={max_age}; Path=/; HttpOnly; SameSite=Lax{secure}"
        current_request().new_cookie = f"{COOKIE}={token}; {attributes}"


def clear_cookie() -> None:
    """Only if it named the session that has just ended."""
    if current_request().new_cookie:
        set_cookie("", max_age=0)


def _is_own_origin() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    # Browsers send that header over HTTPS and to localhost only.
    return request.origin in (None, origin(), f"https://{request.headers.get('Host')}")


def _idempotency_key(sent: str) -> str:
    key = sent[1:-1] if len(sent) > 2 and sent[0] == sent[-1] == '"' else sent
    if not _KEY.fullmatch(key):
        raise Invalid(
            "invalid_idempotency_key",
            f"An Idempotency-Key has up to {limits.IDEMPOTENCY_KEY_LENGTH} printable ASCII "
            "characters. Use a UUID.",
        )
    return key
