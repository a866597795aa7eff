"""The webargs parser, which turns marshmallow's errors into refusals with pointers and hints."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice
from typing import Any, NoReturn

from flask import Request, g
from marshmallow import Schema, fields
from marshmallow.exceptions import SCHEMA
from webargs.flaskparser import FlaskParser

from cipherday.api.http.body import json_body
from cipherday.api.schemas.base import ERRORS_LISTED, Input
from cipherday.errors import Invalid, InvalidFields, Refusal

_LONGEST_NAME = 64
# Safe to quote in a header.
_PLAIN_NAME = re.compile(r"[\w.\[\]-]{1,32}", re.ASCII)


class Parser(FlaskParser):
    def load_json(self, req: Request, schema: Schema) -> Any:
        body = json_body()
        if not isinstance(body, dict):
            raise Invalid("invalid_field", "The body must be a JSON object, in braces.", pointer="")
        return body

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        if hints := list(_misspelt_parameters(req.args, list(schema.load_fields))):
            g.warning = " ".join(hints)
        return super().load_querystring(req, schema)

    def handle_error(self, error: Any, req: Request, schema: Schema, **kwargs: Any) -> NoReturn:
        (messages,) = error.messages.values()
        faults = list(_faults(messages, "", schema))
        # A misspelt name explains the missing field that goes with it, so it comes first.
        faults.sort(key=lambda fault: (fault.code != "unknown_field", fault.pointer))
        raise InvalidFields(faults[:ERRORS_LISTED])


parser = Parser()


def refuse_any_field() -> None:
    """Refuse fields sent to a call that takes none, since ignoring one could change a move."""
    if json_body():
        parser.parse(Input())


def _faults(
    messages: Any, pointer: str, described: Schema | fields.Field[Any]
) -> Iterator[Refusal]:
    """Walk marshmallow's nested messages beside the schema or field that gave them."""
    if isinstance(described, fields.Nested):
        described = described.schema
    if isinstance(messages, list):
        fault = messages[0]
        if not isinstance(fault, Refusal):
            fault = Invalid("invalid_field", f"'{pointer[1:]}': {fault}")
        fault.pointer = pointer
        yield fault
    elif isinstance(described, fields.List):
        for index, inner in messages.items():
            yield from _faults(inner, f"{pointer}/{index}", described.inner)
    elif isinstance(described, Schema):
        known = described.load_fields
        for name, inner in messages.items():
            if name in known:
                yield from _faults(inner, f"{pointer}/{name}", known[name])
            elif name == SCHEMA and pointer:
                yield from _faults(inner, pointer, described)
            else:
                yield _unknown_field(name[:_LONGEST_NAME], pointer, list(known))


def _misspelt_parameters(names: Iterable[str], known: list[str]) -> Iterator[str]:
    """Hints for likely misspellings. Other names are ignored, since trackers add their own."""
    for name in islice(names, ERRORS_LISTED):
        if name not in known and _PLAIN_NAME.fullmatch(name):
            for near in get_close_matches(name.lower(), known, n=1):
                yield f"The query parameter '{name}' was ignored. Did you mean '{near}'?"


def _unknown_field(name: str, parent: str, known: list[str]) -> Invalid:
    near = get_close_matches(name.lower(), known, n=1)
    listed = f"The fields are: {', '.join(known)}." if known else "This call takes no body."
    hint = f"Did you mean '{near[0]}'?" if near else listed
    pointer = f"{parent}/{name.replace('~', '~0').replace('/', '~1')}"
    return Invalid("unknown_field", f"'{name}' is not a field here. {hint}", pointer=pointer)
