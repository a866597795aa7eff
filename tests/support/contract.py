"""Holds every reply that a test receives to the OpenAPI document, present and released."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

DOCUMENT_FILE = Path(__file__).parents[2] / "openapi" / "openapi.json"
RELEASED_FILES = sorted((Path(__file__).parents[1] / "contract" / "releases").glob("*.json"))


class Contract:
    def __init__(self, file, *, is_closed=False):
        self.document = json.loads(file.read_text(encoding="utf-8"))
        self._paths = {
            re.compile(re.sub(r"\{\w+}", "[^/]+", path)): item
            for path, item in self.document["paths"].items()
        }
        closure = {"additionalProperties": False} if is_closed else {}
        schemas = self.document["components"]["schemas"]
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
