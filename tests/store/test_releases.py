"""Data stored by any release opens whole, and data from a newer one is left alone."""

import json

import pytest

from cipherday.settings import Settings
from cipherday.store.backend.repository import Repository
from cipherday.store.counters import RESULTS_FORMAT
from cipherday.store.store import Store
from tests.store.snapshot import SETTINGS, SNAPSHOTS, restore
from tests.support.client import refused
from tests.support.contract import REMOVED_FIELDS

CURRENT = SNAPSHOTS[f"format-{len(SNAPSHOTS)}"]
_PARTS = vars(Store(Settings(), float)).values()
FORMATS = {part.kind: part.format for part in _PARTS if isinstance(part, Repository)}
FORMATS["results"] = RESULTS_FORMAT


def as_then(reply, other):
    """Today's reply without the fields that have been added since."""
    if isinstance(reply, dict) and isinstance(other, dict):
        return {name: as_then(reply[name], other[name]) for name in reply if name in other}
    if isinstance(reply, list) and isinstance(other, list) and len(reply) == len(other):
        return list(map(as_then, reply, other))
    return reply


def comparable(reply):
    """Without the fields that the changelog removed, and the moves, which are not stored."""
    dropped = {"moves", *(field for _, field in REMOVED_FIELDS)}
    return json.loads(
        json.dumps(reply),
        object_hook=lambda fields: {name: fields[name] for name in fields.keys() - dropped},
    )


def without_advice(analysis):
    """The first coach ignored the tries left, which was wrong. Its counts still hold."""
    advice = ("best_guess", "skill")
    return {"rows": [{k: v for k, v in row.items() if k not in advice} for row in analysis["rows"]]}


def test_the_current_snapshot_has_every_kind_of_document_in_its_present_format():
    stored = {
        (key.split(":")[1], int(fields.get("format") or ord(fields["meta"][1])))
        for key, fields in CURRENT["documents"].items()
    }
    assert stored == set(FORMATS.items())


@pytest.mark.parametrize("name", SNAPSHOTS)
def test_it_opens_whole_and_play_goes_on(live, launch, name):
    snapshot = SNAPSHOTS[name]
    restore(live.redis.client, snapshot)
    service = launch(beside=live, **SETTINGS)
    for read in snapshot["replies"]:
        reply = service.client(read["token"]).call("GET", read["path"])
        then = read["reply"]
        if name == "format-1" and read["path"].endswith("/analysis"):
            then = without_advice(then)
            assert reply["rows"][-1]["reason"] == "last_try"
        assert comparable(as_then(reply, then)) == comparable(then)

    player = service.player(transfer_code=snapshot["transfer_code"])
    if "recovery_key" in snapshot:
        assert service.player(recovery_key=snapshot["recovery_key"]).id == player.id
    jokers = f"/games/{player.start()['id']}/jokers"
    assert [len(player.post(jokers, key=key)["jokers"]) for key in ("kept", "new")] == [1, 2]
    service.clock.advance(60)
    assert player.get("/rooms")["rooms"][-1]["shown_clues"]["clues"] == ["à moitié", "", ""]

    assert player.get("/groups")["groups"][0]["is_owner"]
    group = player.get("/groups")["groups"][0]["id"]
    assert player.get(f"/groups/{group}/leaderboard", month="2027-02")["entries"][0]["score"] == 700

    newcomer = service.player()
    game = newcomer.start(mode="archive", date="2026-01-01")
    assert newcomer.guess(game, snapshot["solution_of_puzzle_1"])["result"] == "won"
    challenge = player.get("/me/export")["challenges"][0]
    game = newcomer.start(mode="challenge", challenge=challenge["id"])
    assert newcomer.guess(game, challenge["code"])["result"] == "won"
    assert player.get(f"/challenges/{challenge['id']}")["results"][0]["player_id"] == newcomer.id


def test_a_newer_format_is_refused_and_never_overwritten(launch):
    service = launch(**SETTINGS)
    redis = service.redis.client
    restore(redis, CURRENT)
    player = service.client(CURRENT["replies"][0]["token"])
    export = player.get("/me/export")
    game, group, room = (export[kind][0]["id"] for kind in ("games", "groups", "rooms"))
    requests = {
        "player": [
            ("POST", f"/games/{game}/jokers"),
            ("PATCH", "/me", {"name": "B"}),
            ("DELETE", "/me"),
        ],
        "group": [("DELETE", f"/groups/{group}/membership")],
        "room": [("POST", f"/rooms/{room}/rematch")],
        "secret": [("POST", "/games", {"mode": "archive", "date": "2026-01-02"})],
        "transfer": [("POST", "/sessions", {"transfer_code": CURRENT["transfer_code"]})],
        "recovery-key": [("POST", "/sessions", {"recovery_key": CURRENT["recovery_key"]})],
        "challenge": [("GET", "/me/export")],
        "results": [("GET", "/puzzle/results?date=2027-02-28")],
    }
    for kind, attempts in requests.items():
        keys = [key for key in CURRENT["documents"] if key.startswith(f"cd:{kind}:")]
        for key in keys:
            if meta := redis.hget(key, "meta"):
                redis.hset(key, "meta", (FORMATS[kind] + 1).to_bytes(2) + meta[2:])
            else:
                redis.hset(key, "format", FORMATS[kind] + 1)
        before = list(map(redis.hgetall, keys))
        for attempt in attempts:
            with refused(503, "newer_format"):
                player.call(*attempt)
        assert list(map(redis.hgetall, keys)) == before
        restore(redis, CURRENT)
