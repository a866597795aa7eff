"""What every request goes through: CORS, the common headers, metrics and the log."""

import os
import re
from time import perf_counter

from flask import Flask, Response, g, request

from cipherday import quotas
from cipherday.api import metrics
from cipherday.api.addresses import is_https
from cipherday.api.context import services
from cipherday.logs import log_request

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_SAFE_ID = re.compile(r"[A-Za-z0-9_=+/-]{8,200}")
_USUAL_HEADERS = "Authorization, Content-Type, Idempotency-Key, If-None-Match"

# A reply's own header of the same name wins.
_DEFAULT_HEADERS = {
    # No credentials are allowed with it, so the cookie stays ours.
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": (
        "Cipherday-Warning, ETag, Location, RateLimit, RateLimit-Policy, Retry-After, X-Request-Id"
    ),
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def init_app(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_record)
    app.after_request(_add_headers)


def _begin() -> Response | None:
    given = request.headers.get("X-Request-Id", "")
    g.request_id = given if _SAFE_ID.fullmatch(given) else os.urandom(8).hex()
    quotas.counted.set({})
    g.began = perf_counter()
    if request.method == "OPTIONS" and request.access_control_request_method:
        return _preflight()
    return None


def _preflight() -> Response:
    asked = request.headers.get("Access-Control-Request-Headers", "")
    allowed = asked if re.fullmatch(r"[\w, -]+", asked, re.ASCII) else _USUAL_HEADERS
    headers = {
        "Access-Control-Allow-Methods": ", ".join(_METHODS),
        "Access-Control-Allow-Headers": allowed,
        "Access-Control-Max-Age": "86400",
    }
    return Response(status=204, headers=headers)


def _add_headers(response: Response) -> Response:
    headers = response.headers
    own = set(headers.keys())
    headers.extend([header for header in _DEFAULT_HEADERS.items() if header[0] not in own])
    headers.add("X-Request-Id", g.request_id)
    if response.status_code < 400 and "cookie" in g:
        headers.add("Set-Cookie", g.cookie)
    if "warning" in g:
        headers.add("Cipherday-Warning", g.warning)
    if counted := quotas.counted.get():
        headers.extend(_rate_limit_headers(counted))
    if is_https():
        headers.add("Strict-Transport-Security", "max-age=31536000")
    return response


def _rate_limit_headers(counted: dict[str, quotas.Quota]) -> list[tuple[str, str]]:
    """As in the IETF's draft-ietf-httpapi-ratelimit-headers."""
    policies, states = [], []
    for name, (rate, remaining, seconds_left) in counted.items():
        unit = "" if rate.unit == "requests" else f';qu="{rate.unit}"'
        policies.append(f'"{name}";q={rate.allowed}{unit};w={rate.seconds}')
        states.append(f'"{name}";r={remaining};t={seconds_left}')
    return [("RateLimit-Policy", ", ".join(policies)), ("RateLimit", ", ".join(states))]


def _record(response: Response) -> Response:
    # The route's pattern and never its path, which can hold a code or a private link.
    route = request.url_rule.rule if request.url_rule else "unmatched"
    method = request.method if request.method in _METHODS else "OTHER"
    seconds = perf_counter() - g.began
    metrics.count_request(method, route, response.status_code, seconds)
    if services().settings.access_log:
        log_request(g.request_id, method, route, response.status_code, seconds)
    return response
