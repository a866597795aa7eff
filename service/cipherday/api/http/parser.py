"""The webargs parser, with a refusal that names the cause for each way a request can be wrong."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice
from typing import Any, NoReturn

from flask import Request
from marshmallow import Schema
from msgspec import MsgspecError, json
from webargs.flaskparser import FlaskParser
from werkzeug.wsgi import get_content_length

from cipherday.api.http.context import current_request
from cipherday.errors import Invalid, Malformed, Refusal
from cipherday.limits import BODY_BYTES

_ERRORS_LISTED = 20
_LONGEST_NAME = 64
# Safe to quote in a header.
_PLAIN_NAME = re.compile(r"[\w.\[\]-]{1,32}", re.ASCII)


class TooLarge(Refusal):
    """The body is over the limit."""


class NotJson(Refusal):
    """The body is not declared as JSON."""


class InvalidFields(Invalid):
    """Several faults at once. The first speaks for them."""

    def __init__(self, faults: list[Refusal]) -> None:
        first = faults[0]
        super().__init__(first.code, first.detail, params=first.params)
        self.faults = faults


class Parser(FlaskParser):
    def load_json(self, req: Request, schema: Schema) -> Any:
        body = read_json()
        if not isinstance(body, dict):
            raise Invalid("invalid_field", "The body must be a JSON object, in braces.", pointer="")
        if len(body) <= _ERRORS_LISTED:
            return body
        # No more unknown fields are checked than can be listed.
        known = schema.load_fields
        names = [*islice(body, _ERRORS_LISTED + len(known)), *(body.keys() & known.keys())]
        return {name: body[name] for name in names}

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        if slips := list(_slips(req.args, list(schema.load_fields))):
            current_request().warning = " ".join(slips)
        return super().load_querystring(req, schema)

    def handle_error(self, error: Any, req: Request, schema: Schema, **kwargs: Any) -> NoReturn:
        (messages,) = error.messages.values()
        faults = list(_faults(messages, "", list(schema.load_fields)))
        # A misspelt name explains the missing field that goes with it, so it comes first.
        faults.sort(key=lambda fault: (fault.code != "unknown_field", fault.pointer))
        raise InvalidFields(faults[:_ERRORS_LISTED])


parser = Parser()


def refuse_any_field() -> None:
    """For a call with no body, since a field that is ignored would silently change a move."""
    if read_json():
        parser.parse(Schema())


def read_json() -> Any:
    """No body at all reads as an empty object."""
    req = current_request()
    if not hasattr(req, "body"):
        raw = _read(req)
        req.body = _decode(raw, req.environ.get("CONTENT_TYPE", "")) if raw else {}
    return req.body


def _read(req: Request) -> bytes:
    declared = get_content_length(req.environ) or 0
    if declared <= BODY_BYTES:
        try:
            # Werkzeug's guarded stream is dear to set up, and a declared length needs no guard.
            stream = req.environ["wsgi.input"] if declared else req.stream
            raw: bytes = stream.read(declared or BODY_BYTES + 1)
        except Exception as error:
            raise _cut_short() from error
        if len(raw) < declared:
            raise _cut_short()
        if len(raw) <= BODY_BYTES:
            return raw
    raise TooLarge(
        "body_too_large",
        f"The body is over {BODY_BYTES // 1024} KiB. Send less.",
        params={"limit": BODY_BYTES},
    )


def _cut_short() -> Malformed:
    return Malformed("malformed_request", "The body did not arrive whole. Send it again.")


def _decode(raw: bytes, content_type: str) -> Any:
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type != "application/json" and not media_type.endswith("+json"):
        raise NotJson(
            "unsupported_media_type",
            "The body is not declared as JSON. Send 'Content-Type: application/json'.",
        )
    try:
        return json.decode(raw.removeprefix(BOM_UTF8))
    except MsgspecError as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        if "truncated" in cause:
            cause = "it ends early, or a string holds half of an emoji"
    except UnicodeDecodeError:
        cause = "it is not UTF-8"
    except RecursionError:
        cause = "it is nested too deeply"
    raise Malformed(
        "malformed_json", f"The body is not valid JSON: {cause}. Correct it and resend."
    )


def _faults(messages: Any, pointer: str, known: list[str]) -> Iterator[Refusal]:
    if isinstance(messages, dict):
        for name, inner in list(messages.items())[: 2 * _ERRORS_LISTED]:
            escaped = str(name)[:_LONGEST_NAME].replace("~", "~0").replace("/", "~1")
            if pointer or name in known:
                yield from _faults(inner, f"{pointer}/{escaped}", known)
            else:
                yield _unknown_field(escaped, known)
    elif isinstance(messages[0], Refusal):
        messages[0].pointer = pointer
        yield messages[0]
    else:
        yield Invalid("invalid_field", f"'{pointer[1:]}' {messages[0]}", pointer=pointer)


def _slips(names: Iterable[str], known: list[str]) -> Iterator[str]:
    """Unknown query parameters are ignored, since caches and trackers add their own."""
    for name in islice(names, _ERRORS_LISTED):
        if name not in known and _PLAIN_NAME.fullmatch(name):
            for near in get_close_matches(name.lower(), known, n=1):
                yield f"The query parameter '{name}' was ignored. Did you mean '{near}'?"


def _unknown_field(name: str, known: list[str]) -> Invalid:
    near = get_close_matches(name.lower(), known, n=1)
    listed = f"The fields are: {', '.join(known)}." if known else "This call takes no body."
    hint = f"Did you mean '{near[0]}'?" if near else listed
    return Invalid("unknown_field", f"'{name}' is not a field here. {hint}", pointer=f"/{name}")
