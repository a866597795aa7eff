"""What every request goes through: CORS, the common headers, metrics and the log."""

import re
from random import getrandbits
from time import perf_counter

from flask import Flask, Response, request

from cipherday import metrics, quotas
from cipherday.api.http.addresses import is_https
from cipherday.api.http.context import current_request, services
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
    req = current_request()
    given = req.environ.get("HTTP_X_REQUEST_ID", "")
    req.id = given if given and _SAFE_ID.fullmatch(given) else f"{getrandbits(64):016x}"
    req.began = perf_counter()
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
    req, settings, status = current_request(), services().settings, response.status_code
    headers = {**_DEFAULT_HEADERS, "X-Request-Id": req.id, **_rate_limit_headers()}
    for name, _ in response.headers:
        headers.pop(name, None)
    if req.new_cookie and status < 400:
        headers["Set-Cookie"] = req.new_cookie
    if req.warning:
        headers["Cipherday-Warning"] = req.warning
    if is_https(settings, req):
        headers["Strict-Transport-Security"] = "max-age=31536000"
    for name, value in headers.items():
        response.headers.add(name, value)

    # The route's pattern and never its path, which can hold a code or a private link.
    route = req.url_rule.rule if req.url_rule else "unmatched"
    method = req.method if req.method in _METHODS else "OTHER"
    seconds = perf_counter() - req.began
    metrics.count_request(method, route, status, seconds)
    if settings.access_log:
        log_request(req.id, method, route, status, seconds)
    return response


def _rate_limit_headers() -> dict[str, str]:
    """As in the IETF's draft-ietf-httpapi-ratelimit-headers."""
    if not (counted := quotas.counted.get()):
        return {}
    policies, states = [], []
    for name, quota in counted.items():
        rate = quota.rate
        unit = "" if rate.unit == "requests" else f';qu="{rate.unit}"'
        policies.append(f'"{name}";q={rate.allowed}{unit};w={rate.seconds}')
        states.append(f'"{name}";r={quota.remaining};t={quota.seconds_left}')
    return {"RateLimit-Policy": ", ".join(policies), "RateLimit": ", ".join(states)}
