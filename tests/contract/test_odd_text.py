"""Long and odd Unicode in every text field that the OpenAPI document describes."""

import re
from random import Random
from urllib.parse import quote

import pytest

from tests.support.contract import DOCUMENT
from tests.support.table import Table

MARK_BOMB = "a" + "\u0344" * 16_000 + "\u0316" * 16_000
ODD = [
    *"\u0344\u0316\u0f73\uff9e\ufdfa\u3164\u2800\ufe0f\u200d\u202e\ufeff\u2028\x85\x00\x1b\n\t ",
    *"ßİﬃ٣²①熊한\U0001f600\U000e0041\U0010ffff\"'\\%{}#,-.1a",
]
# A URL holds less than a body does.
MOST_BYTES = {"body": 60_000, "query": 1_200, "path": 1_200}
# No field keeps or quotes more than this.
LONGEST_ECHO = 1_000


def resolved(node):
    for part in node.get("$ref", "#").split("/")[1:]:
        node = (DOCUMENT if part == "components" else node)[part]
    return node


def example(schema):
    schema = resolved(schema)
    if "properties" in schema:
        return {name: example(schema["properties"][name]) for name in schema.get("required", ())}
    return (schema.get("examples") or [schema.get("minimum", "")])[0]


def fillers(schema):
    """For each place in a body that takes text: its name, and a function that puts text there."""
    schema = resolved(schema)
    for option in schema.get("oneOf", ()):
        yield from fillers(option)
    if "string" in schema.get("type", ()):
        yield "", lambda text: text
    if "items" in schema:
        rest = example(schema)[1:] if "minItems" in schema else []
        for place, fill in fillers(schema["items"]):
            yield f"/0{place}", lambda text, fill=fill: [fill(text), *rest]
    for name, inner in schema.get("properties", {}).items():
        for place, fill in fillers(inner):
            yield f"/{name}{place}", lambda text, n=name, f=fill: example(schema) | {n: f(text)}


def text_fields(item, operation):
    """Each as (where, name, the body that goes with a text)."""
    content = operation.get("requestBody", {}).get("content", {})
    body = content.get("application/json", {}).get("schema")
    for place, fill in fillers(body or {}):
        yield "body", place, fill
    for parameter in map(resolved, item.get("parameters", []) + operation.get("parameters", [])):
        if parameter["in"] != "header":
            yield parameter["in"], parameter["name"], lambda text: body and example(body)


FIELDS = {
    f"{operation['operationId']} {field[1]}": (method, path.removeprefix("/api/v1"), *field)
    for path, item in DOCUMENT["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
    for field in text_fields(item, operation)
}


def odd_texts(random, most_bytes):
    """The worst known text, and runs of a few odd characters: huge, near each limit, and short."""
    yield MARK_BOMB if most_bytes > 10_000 else MARK_BOMB[:300] + MARK_BOMB[-300:]
    for length in (most_bytes // 6, 240, 100, 30, 3):
        yield "x" + "".join(random.choices(random.sample(ODD, random.randint(1, 6)), k=length))


def cast(service, operation_id, path):
    """A player and an id with which a call gets as far as reading its text."""
    if path.startswith("/rooms/"):
        table = Table.of(service)
        for _ in phases(table):
            for player in table.players:
                if operation_id in [move["move"] for move in table.view(player)["moves"]]:
                    return player, table.id
        return table.host, table.id
    player = service.player()
    if path.startswith("/games/"):
        return player, player.start(mode="practice")["id"]
    if path.startswith("/groups/"):
        return player, player.post("/groups", {"name": "Club"})["id"]
    return player, "any"


def phases(table):
    """Stops in the lobby, at the first clues, and at the tie-break."""
    yield
    table.start()
    yield
    for _ in range(2):
        table.play_round(misses=["white", "black"])
    yield


def send(player, field, text, subject):
    method, path, where, name, fill = FIELDS[field]
    if where == "path":
        path = path.replace(f"{{{name}}}", quote(text, safe=""))
    query = {name: text} if where == "query" else None
    return player.send(method, re.sub(r"\{\w+}", subject, path), fill(text), params=query)


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings_in(inner)


def test_the_fields_are_found():
    expected = {
        "create_session /name",
        "create_room /words/0",
        "send_clues /clues/0",
        "edit_keyword_draft /changes/0/word",
        "get_puzzle timezone",
        "find_room code",
    }
    assert expected < FIELDS.keys()


@pytest.mark.parametrize("where", MOST_BYTES)
@pytest.mark.slow
def test_any_text_gets_a_short_answer_and_no_failure(live, where):
    for field in [name for name, field in FIELDS.items() if field[2] == where]:
        # So that no rate limit stands between a text and its field.
        live.redis.client.flushall()
        is_id = where == "path" and FIELDS[field][3] == "id"
        player, subject = cast(live, field.split()[0], "" if is_id else FIELDS[field][1])
        for text in odd_texts(Random(field), MOST_BYTES[where]):
            response = send(player, field, text, subject)
            case = f"{field}: {text[:20]!a}, {len(text)} long"
            assert response.status_code < 500, case
            assert response.status_code not in (401, 413, 414, 429), case
            assert response.is_error or len(text) < LONGEST_ECHO or "words" in field, case
            reply = response.json() if response.content else ""
            assert max(map(len, strings_in(reply)), default=0) <= LONGEST_ECHO, case
