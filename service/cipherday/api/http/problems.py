"""Flask's error handlers, which answer with RFC 9457 problem documents."""

import logging

from flask import Flask, Response, g, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from cipherday import metrics
from cipherday.api.pages.site import not_found_page
from cipherday.errors import (
    PROBLEM_TYPE,
    ErrorCode,
    InvalidFields,
    Refusal,
    Unauthenticated,
    problem_json,
)

log = logging.getLogger(__name__)


def init_app(app: Flask) -> None:
    """These handlers replace flask-smorest's, which drops `Allow` and `Retry-After`."""
    app.register_error_handler(Refusal, from_refusal)
    app.register_error_handler(HTTPException, from_http_error)
    app.register_error_handler(Exception, from_crash)


def from_refusal(refusal: Refusal) -> Response:
    faults = refusal.faults if isinstance(refusal, InvalidFields) else [refusal]
    response = _problem(
        refusal.status,
        refusal.code,
        refusal.detail,
        params=refusal.params,
        errors=[
            {"pointer": fault.pointer, "detail": fault.detail}
            for fault in faults
            if fault.pointer is not None
        ],
    )
    if refusal.retry_after:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if isinstance(refusal, Unauthenticated):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def from_http_error(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        detail = f"This path does not take that method. Use one of: {allowed}."
        response = _problem(405, "method_not_allowed", detail)
        response.headers["Allow"] = allowed
        return response
    if error.code == 404:
        # Browsers name HTML when they follow a link. Programs send */* or nothing.
        if "text/html" in request.accept_mimetypes.values() and not request.path.startswith(
            "/api/"
        ):
            return not_found_page()
        return _problem(404, "not_found", "There is nothing at this path. /docs lists the routes.")
    return _problem(error.code or 400, "malformed_request", str(error.description))


def from_crash(error: Exception) -> Response:
    request_id = g.request_id
    log.error("A request failed.", exc_info=error, extra={"fields": {"request_id": request_id}})
    detail = f"The service failed. Try again, or give its operator the request id {request_id}."
    return _problem(500, "internal_error", detail)


def _problem(status: int, code: ErrorCode, detail: str, **members: object) -> Response:
    metrics.REFUSALS.labels(code).inc()
    return Response(
        problem_json(status, code, detail, **members), status, content_type=PROBLEM_TYPE
    )
