"""Who is calling: a Bearer token from anywhere, or the cookie from our own pages."""

import re
from contextlib import suppress
from functools import wraps
from typing import Any

from flask import Response, g, request
from msgspec import json
from werkzeug.http import parse_cookie

from cipherday import limits
from cipherday.api.http.addresses import is_https, origin
from cipherday.api.http.blueprint import View, marked
from cipherday.api.http.body import json_body
from cipherday.api.http.context import services
from cipherday.api.http.parser import refuse_any_field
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
        fields = preload(*path_values.values()) if preload else ()
        g.caller = authenticate(services(), sent_token(), fields)
        if request.method not in ("GET", "HEAD"):
            if takes_key and (key := idempotency_key()):
                asked = (request.method, request.path, json_body())
                g.caller = g.caller.with_key(key, json.encode(asked, order="sorted"))
            if not takes_body:
                refuse_any_field()
        if request.method == "DELETE":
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
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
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


def set_cookie(token: str) -> None:
    """Have the reply set the cookie. Another site's request never replaces a player's."""
    if _is_own_origin():
        g.cookie_token = token


def clear_cookie() -> None:
    """Clear the cookie, if it named the session that has just ended."""
    if "cookie_token" in g:
        g.cookie_token = ""


def write_cookie(response: Response) -> Response:
    """An `after_request` hook. A refused request leaves the cookie as it was."""
    if "cookie_token" in g and response.status_code < 400:
        response.set_cookie(
            COOKIE,
            g.cookie_token,
            max_age=limits.PLAYER_LIFETIME if g.cookie_token else 0,
            secure=is_https(),
            httponly=True,
            samesite="Lax",
        )
    return response


def _is_own_origin() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    # Browsers send that header over HTTPS and to localhost only.
    return request.origin in (None, origin(), f"https://{request.headers.get('Host')}")


def idempotency_key() -> str | None:
    sent = request.headers.get("Idempotency-Key")
    if not sent:
        return None
    key = sent[1:-1] if len(sent) > 2 and sent[0] == sent[-1] == '"' else sent
    if not _KEY.fullmatch(key):
        raise Invalid(
            "invalid_idempotency_key",
            f"An Idempotency-Key has up to {limits.IDEMPOTENCY_KEY_LENGTH} printable ASCII "
            "characters. Use a UUID.",
        )
    return key
