"""What a released document promised still holds, but for the breaks that the changelog lists."""

import re
from typing import get_args

import pytest

from cipherday.errors import ErrorCode
from tests.support.contract import CHANGELOG, DOCUMENT, RELEASED

released_documents = pytest.mark.parametrize("released", [each.document for each in RELEASED])


def operations(document):
    return {
        (method, path): operation
        for path, item in document["paths"].items()
        for method, operation in item.items()
        if method != "parameters"
    }


def resolved(document, node):
    while "$ref" in node:
        _, _, section, name = node["$ref"].split("/")
        node = document["components"][section][name]
    return node


def facts(document, schema, at=""):
    """What a schema says of each value in it, such as ("/result", "enum", "won")."""
    schema = resolved(document, schema)
    for option in schema.get("anyOf", []) + schema.get("oneOf", []):
        yield from facts(document, option, at)
    types = schema.get("type", ["string"] if "enum" in schema else [])
    yield from ((at, "type", name) for name in ([types] if isinstance(types, str) else types))
    known = schema.get("enum") or schema.get("x-extensible-enum", ())
    yield from ((at, "enum", value) for value in known if value is not None)
    yield from ((at, "required", name) for name in schema.get("required", ()))
    for name, inner in schema.get("properties", {}).items():
        yield from facts(document, inner, f"{at}/{name}")
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            yield from facts(document, schema[keyword], f"{at}/*")


def body_facts(document, request_or_response):
    content = resolved(document, request_or_response).get("content", {})
    return {fact for media in content.values() for fact in facts(document, media["schema"])}


def parameters(document, operation):
    listed = (resolved(document, parameter) for parameter in operation.get("parameters", ()))
    return {(each["in"], each["name"], each.get("required", False)) for each in listed}


@released_documents
def test_every_operation_takes_what_it_took(released):
    present = operations(DOCUMENT)
    for name, then in operations(released).items():
        now = present[name]
        assert now["operationId"] == then["operationId"]
        assert now["tags"] == then["tags"] or f"| The tag `{then['tags'][0]}`" in CHANGELOG
        assert now.get("security") == then.get("security")
        assert parameters(released, then) <= parameters(DOCUMENT, now), name
        added = parameters(DOCUMENT, now) - parameters(released, then)
        assert not any(is_required for _, _, is_required in added), name
        before = body_facts(released, then.get("requestBody", {}))
        after = body_facts(DOCUMENT, now.get("requestBody", {}))
        assert {fact for fact in before - after if fact[1] != "required"} == set(), name
        assert {fact for fact in after - before if fact[:2] == ("", "required")} == set(), name


@released_documents
def test_no_reply_has_lost_a_field_or_a_value_or_gained_a_type(released):
    present = operations(DOCUMENT)
    for name, then in operations(released).items():
        for status, response in then["responses"].items():
            before = body_facts(released, response)
            after = body_facts(DOCUMENT, present[name]["responses"][status])
            assert before <= after, name
            closed = {(at, kind) for at, kind, _ in before if kind == "type"}
            assert {fact for fact in after - before if fact[:2] in closed} == set(), name


@released_documents
def test_only_the_error_codes_that_the_changelog_names_are_gone(released):
    then = released["components"]["schemas"]["Problem"]["properties"]["code"].get("examples", ())
    gone = set(then) - set(get_args(ErrorCode))
    assert [code for code in gone if f"| The error code `{code}`" not in CHANGELOG] == []


def test_the_changelog_starts_with_this_release():
    assert re.search(r"^## (\S+)", CHANGELOG, re.M)[1] == DOCUMENT["info"]["version"]
