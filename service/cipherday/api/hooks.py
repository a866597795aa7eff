"""What every request goes through: CORS, the common headers, metrics and the log."""

import os
import re
from time import perf_counter

from flask import Flask, Response, g, request

from cipherday import quotas
from cipherday.api import metrics
from cipherday.api.addresses import is_https
from cipherday.api.context import services, unproxied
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
    app.after_request(_finish)


def _begin() -> Response | None:
    req, state = unproxied(request), unproxied(g)
    given = req.environ.get("HTTP_X_REQUEST_ID", "")
    state.request_id = given if _SAFE_ID.fullmatch(given) else os.urandom(8).hex()
    state.began = perf_counter()
    quotas.counted.set({})
    if req.method == "OPTIONS" and req.access_control_request_method:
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


def _finish(response: Response) -> Response:
    req, state, status = unproxied(request), unproxied(g), response.status_code
    settings = services().settings
    own = set(response.headers.keys())
    headers = [header for header in _DEFAULT_HEADERS.items() if header[0] not in own]
    headers += [("X-Request-Id", state.request_id), *_rate_limit_headers()]
    if status < 400 and "cookie" in state:
        headers.append(("Set-Cookie", state.cookie))
    if "warning" in state:
        headers.append(("Cipherday-Warning", state.warning))
    if is_https(settings, req):
        headers.append(("Strict-Transport-Security", "max-age=31536000"))
    for name, value in headers:
        response.headers.add(name, value)

    # The route's pattern and never its path, which can hold a code or a private link.
    route = req.url_rule.rule if req.url_rule else "unmatched"
    method = req.method if req.method in _METHODS else "OTHER"
    seconds = perf_counter() - state.began
    metrics.count_request(method, route, status, seconds)
    if settings.access_log:
        log_request(state.request_id, method, route, status, seconds)
    return response


def _rate_limit_headers() -> list[tuple[str, str]]:
    """As in the IETF's draft-ietf-httpapi-ratelimit-headers."""
    if not (counted := quotas.counted.get()):
        return []
    policies, states = [], []
    for name, quota in counted.items():
        rate = quota.rate
        unit = "" if rate.unit == "requests" else f';qu="{rate.unit}"'
        policies.append(f'"{name}";q={rate.allowed}{unit};w={rate.seconds}')
        states.append(f'"{name}";r={quota.remaining};t={quota.seconds_left}')
    return [("RateLimit-Policy", ", ".join(policies)), ("RateLimit", ", ".join(states))]
