"""Holds every reply that a test receives to the OpenAPI document, present and released."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

DOCUMENT_FILE = Path(__file__).parents[2] / "openapi" / "openapi.json"
RELEASED_FILES = sorted((Path(__file__).parents[1] / "contract" / "releases").glob("*.json"))
CHANGELOG = (DOCUMENT_FILE.parents[1] / "CHANGELOG.md").read_text(encoding="utf-8")
# As (schema, field), from the changelog's rows that start with "The field `Schema.field`".
REMOVED_FIELDS = set(re.findall(r"^\| The field `(\w+)\.(\w+)`", CHANGELOG, re.M))


def _with_closed_enum(schema):
    known = schema.get("x-extensible-enum")
    return schema | {"enum": [*known, None]} if known else schema


def _with_open_enum(schema):
    return {keyword: value for keyword, value in schema.items() if keyword != "enum"}


def without_removed_fields(document):
    """A released document, less what the changelog says was removed."""
    for name, field in REMOVED_FIELDS:
        schema = document["components"]["schemas"].get(name, {})
        if schema.get("properties", {}).pop(field, None):
            schema["required"].remove(field)
    return document


class Contract:
    def __init__(self, file, *, is_closed=False):
        self.document = json.loads(file.read_text(encoding="utf-8"))
        if not is_closed:
            self.document = without_removed_fields(self.document)
        self._paths = {
            re.compile(re.sub(r"\{\w+}", "[^/]+", path)): item
            for path, item in self.document["paths"].items()
        }
        closure = {"additionalProperties": False} if is_closed else {}
        # Today's values must all be documented, and a released enum may have gained some.
        hook = _with_closed_enum if is_closed else _with_open_enum
        schemas = json.loads(json.dumps(self.document), object_hook=hook)["components"]["schemas"]
        self._components = {"schemas": {name: schemas[name] | closure for name in schemas}}
        self.validator = cache(self._validator)

    def _validator(self, schema_name):
        schema = {"$ref": f"#/components/schemas/{schema_name}", "components": self._components}
        return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)

    def operation(self, request):
        path = request.url.raw_path.decode().partition("?")[0]
        item = next((item for pattern, item in self._paths.items() if pattern.fullmatch(path)), {})
        return item.get(request.method.lower())

    def check(self, response, documented):
        if "$ref" in documented:
            documented = self.document["components"]["responses"][_name(documented)]
        assert all(name in response.headers for name in documented.get("headers", ()))
        if "content" not in documented:
            assert not response.content
            return
        media_type = response.headers["Content-Type"].partition(";")[0]
        schema = documented["content"][media_type]["schema"]
        if "$ref" in schema:
            self.validator(_name(schema)).validate(response.json())


# Stricter than the document, which leaves room for later fields: none may be undocumented today.
PRESENT = Contract(DOCUMENT_FILE, is_closed=True)
RELEASED = [Contract(file) for file in RELEASED_FILES]
DOCUMENT, validator = PRESENT.document, PRESENT.validator


def check(response):
    status = str(response.status_code)
    if operation := PRESENT.operation(response.request):
        assert status in operation["responses"], f"{status} is not documented: {response.text}"
        PRESENT.check(response, operation["responses"][status])
    else:
        assert response.status_code in (404, 405)
        PRESENT.check(response, {"$ref": "Problem404"})
    # Only a client that asks for it can be told that nothing has changed.
    if status == "304" and "If-None-Match" in response.request.headers:
        return
    for released in RELEASED:
        if operation := released.operation(response.request):
            # A call may gain a cause of refusal, but no other kind of success.
            assert response.is_error or status in operation["responses"]
            released.check(response, operation["responses"].get(status, {"$ref": "Problem404"}))


def check_event(room):
    for contract in (PRESENT, *RELEASED):
        contract.validator("Room").validate(room)


def _name(reference):
    return reference["$ref"].rpartition("/")[2]
