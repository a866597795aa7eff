"""Every error as an RFC 9457 problem document."""

import logging

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from cipherday import errors, metrics
from cipherday.api.http.context import current_request
from cipherday.api.http.parser import InvalidFields, NotJson, TooLarge
from cipherday.api.pages.site import not_found_page
from cipherday.problem_json import PROBLEM_TYPE, problem_json

log = logging.getLogger(__name__)

_STATUSES: dict[type[errors.Refusal], int] = {
    errors.Malformed: 400,
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Illegal: 409,
    TooLarge: 413,
    NotJson: 415,
    errors.Invalid: 422,
    InvalidFields: 422,
    errors.LimitReached: 429,
    errors.Unavailable: 503,
}


def init_app(app: Flask) -> None:
    """These replace flask-smorest's handler, which drops `Allow` and `Retry-After`."""
    app.register_error_handler(errors.Refusal, from_refusal)
    app.register_error_handler(HTTPException, from_http_error)
    app.register_error_handler(Exception, from_crash)


def from_refusal(refusal: errors.Refusal) -> Response:
    faults = refusal.faults if isinstance(refusal, InvalidFields) else [refusal]
    response = _problem(
        _STATUSES[type(refusal)],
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
    if isinstance(refusal, errors.Unauthenticated):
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
    request_id = current_request().id
    log.error("A request failed.", exc_info=error, extra={"request_id": request_id})
    detail = f"The service failed. Try again, or give its operator the request id {request_id}."
    return _problem(500, "internal_error", detail)


def _problem(status: int, code: str, detail: str, **members: object) -> Response:
    metrics.REFUSALS.labels(code).inc()
    return Response(
        problem_json(status, code, detail, **members), status, content_type=PROBLEM_TYPE
    )
