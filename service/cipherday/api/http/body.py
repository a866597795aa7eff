"""A request's JSON body, with a refusal that names the cause for each way it can be unreadable."""

from typing import Any

from flask import g, request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from cipherday.errors import Malformed, NotJson, TooLarge
from cipherday.limits import BODY_BYTES

# One byte over, since Werkzeug cuts a chunked body at this length without saying so.
MAX_CONTENT_LENGTH = BODY_BYTES + 1


def json_body() -> Any:
    """The body, read once. An absent one reads as an empty object."""
    body = g.get("body")
    if body is None:
        body = g.body = _read()
    return body


def _read() -> Any:
    if not _body_size():
        return {}
    if not request.is_json:
        raise NotJson(
            "unsupported_media_type",
            "The body is not declared as JSON. Send 'Content-Type: application/json'.",
        )
    try:
        return request.get_json()
    except (BadRequest, RecursionError) as error:
        detail = f"The body is not valid JSON: {_cause(error)}. Correct it and resend."
        raise Malformed("malformed_json", detail) from error


def _body_size() -> int:
    try:
        size = len(request.get_data())
    except RequestEntityTooLarge:
        size = MAX_CONTENT_LENGTH
    except Exception as error:
        # Each WSGI server has errors of its own for a broken chunk or a lost connection.
        raise _cut_short() from error
    if size > BODY_BYTES:
        detail = f"The body is over {BODY_BYTES // 1024} KiB. Send less."
        raise TooLarge("body_too_large", detail, params={"limit": BODY_BYTES})
    if size < (request.content_length or 0):
        raise _cut_short()
    return size


def _cut_short() -> Malformed:
    return Malformed("malformed_request", "The body did not arrive whole. Send it again.")


def _cause(error: BaseException) -> str:
    # Flask wraps the decoder's error in a bare 400.
    while isinstance(error, BadRequest) and error.__context__:
        error = error.__context__
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    if isinstance(error, UnicodeDecodeError):
        return "it is not UTF-8"
    if "truncated" in str(error):
        return "it ends early, or a string holds half of an emoji"
    return str(error).removeprefix("JSON is malformed: ")
