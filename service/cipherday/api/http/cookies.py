"""The bundled pages' two HttpOnly cookies: their session, and any that the store had lost."""

from flask import Response, g, request
from werkzeug.http import parse_cookie

from cipherday import limits
from cipherday.api.http.addresses import is_https, origin
from cipherday.errors import Forbidden

SESSION = "cipherday_session"
# Sessions that the store did not know when a new player was made. A restore may bring them back.
FORMER = "cipherday_former"


def read(name: str) -> str | None:
    # gunicorn joins repeated Cookie headers with commas.
    value = parse_cookie(request.headers.get("Cookie", "").replace(",", ";")).get(name)
    if value and not is_own_origin():
        raise Forbidden(
            "foreign_origin",
            "The session cookie works only from this service's own pages. Send a Bearer token.",
        )
    return value


def write(name: str, value: str) -> None:
    """Have the reply set a cookie, or clear it with "". Another site's request never does."""
    if is_own_origin():
        g.setdefault("cookies", {})[name] = value


def add_to_reply(response: Response) -> None:
    """Set the cookies that were written. A refused request leaves the cookies as they were."""
    for name, value in g.get("cookies", {}).items() if response.status_code < 400 else ():
        lifetime = limits.PLAYER_LIFETIME if value else 0
        response.set_cookie(name, value, lifetime, secure=is_https(), httponly=True, samesite="Lax")


def is_own_origin() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    # Browsers send that header over HTTPS and to localhost only.
    return request.origin in (None, origin(), f"https://{request.headers.get('Host')}")
