"""Who is calling: a Bearer token from anywhere, or the cookie from our own pages."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar

from flask import g, request
from msgspec import json
from werkzeug.http import parse_cookie

from cipherday import limits
from cipherday.api.addresses import is_https, origin
from cipherday.api.context import services, unproxied
from cipherday.api.parser import read_json, refuse_any_field
from cipherday.errors import Forbidden, Invalid, Unauthenticated
from cipherday.play import allowances
from cipherday.play.caller import Caller, authenticate

COOKIE = "cipherday_session"

_KEY = re.compile(f"[ -~]{{1,{limits.IDEMPOTENCY_KEY_LENGTH}}}")
_View = TypeVar("_View", bound=Callable[..., Any])


def player_required(view: Callable[..., Any]) -> Callable[..., Any]:
    """Check the session and count the request, before the body is read or the view runs."""
    takes_key, takes_body = not hasattr(view, "ignores_key"), hasattr(view, "takes_body")

    @wraps(view)
    def checked(**path_values: str) -> Any:
        req, state = unproxied(request), unproxied(g)
        caller = authenticate(services(), sent_token(), state.get("preloaded_fields", ()))
        if req.method not in ("GET", "HEAD"):
            if takes_key and (key := _idempotency_key(req.headers.get("Idempotency-Key", ""))):
                asked = (req.method, req.environ["PATH_INFO"], read_json())
                caller = caller.with_key(key, json.encode(asked, order="sorted"))
            if not takes_body:
                refuse_any_field()
        state.caller = caller
        if req.method == "DELETE":
            with allowances.deleting():
                return view(**path_values)
        return view(**path_values)

    vars(checked)["is_public"] = False
    return checked


def public(view: _View) -> _View:
    """Needs no session. A blueprint refuses a view with neither this nor `player_required`."""
    vars(view)["is_public"] = True
    return view


def ignores_idempotency_key(view: _View) -> _View:
    vars(view)["ignores_key"] = True
    return view


def caller() -> Caller:
    """Only `player_required` provides one."""
    found: Caller = g.caller
    return found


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


def set_cookie(token: str, *, max_age: int = limits.PLAYER_LIFETIME) -> None:
    """Sent if the request succeeds. Another site's request never replaces a player's cookie."""
    if _is_own_origin():
        secure = "; Secure" if is_https(services().settings, request) else ""
        g.cookie = f"{COOKIE}={token}; Max-Age={max_age}; Path=/; HttpOnly; SameSite=Lax{secure}"


def clear_cookie() -> None:
    """Only if it named the session that has just ended."""
    if "cookie" in g:
        set_cookie("", max_age=0)


def _is_own_origin() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    # Browsers send that header over HTTPS and to localhost only.
    return request.origin in (None, origin(), f"https://{request.headers.get('Host')}")


def _idempotency_key(sent: str) -> str:
    key = sent[1:-1] if len(sent) > 2 and sent[0] == sent[-1] == '"' else sent
    if key and not _KEY.fullmatch(key):
        raise Invalid(
            "invalid_idempotency_key",
            f"An Idempotency-Key has up to {limits.IDEMPOTENCY_KEY_LENGTH} printable ASCII "
            "characters. Use a UUID.",
        )
    return key
