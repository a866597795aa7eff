"""One visitor can neither fill the store nor use up a classroom's allowance."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from cipherday import limits
from tests.support.client import Refused, misses, refused
from tests.support.processes import wait_until
from tests.support.redis_server import RedisServer

LONG_NAME = "🦉" * limits.NAME_LENGTH


def heavy_words(filler):
    return [f"{number:03d}" + filler * 27 for number in range(500)]


def used_memory(redis):
    return sum(redis.memory_usage(key, samples=0) or 0 for key in redis.scan_iter())


def spend(live, rate, leaving):
    key = f"cd:rate:{rate.policy}:{{127.0.0.1}}"
    live.redis.client.set(key, rate.allowed - leaving, ex=rate.seconds)


def spent(live, rate):
    return int(live.redis.client.get(f"cd:rate:{rate.policy}:{{127.0.0.1}}") or 0)


SOLO = {"team": "white", "computers": [{"team": "white"}] * 3 + [{"team": "black"}] * 4}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/rooms", {"words": heavy_words("𠀀")}),
        ("/rooms", {"words": heavy_words("\\")}),
        ("/rooms", {"words": ",".join(f"w{number}" for number in range(500))}),
        ("/rooms", SOLO),
        ("/groups", {"name": "🦉" * limits.GROUP_NAME_LENGTH}),
        ("/challenges", {"code": "75370"}),
    ],
    ids=["wide-words", "escaped-words", "short-words", "full-table", "group", "challenge"],
)
def test_an_address_is_charged_no_less_than_redis_spends(live, path, body):
    player = live.player(name=LONG_NAME)
    player.post(path, body)
    before, charged = used_memory(live.redis.client), spent(live, limits.STORED_BYTES)
    for _ in range(10):
        player.post(path, body)
    grown = used_memory(live.redis.client) - before
    assert 0 < grown <= spent(live, limits.STORED_BYTES) - charged


def test_two_windows_of_allowance_and_players_are_under_5_mb(live):
    for _ in range(20):
        live.player(name=LONG_NAME, timezone="America/Argentina/ComodRivadavia")
    players = used_memory(live.redis.client) / 20 * limits.NEW_SESSIONS.allowed
    assert 2 * (players + limits.STORED_BYTES.allowed) <= 5_000_000


def test_past_the_allowance_only_what_is_new_is_refused(live, player):
    room = player.post("/rooms", key="first")
    spend(live, limits.STORED_BYTES, leaving=limits.GROUP_STORED_BYTES)
    with refused(429, "rate_limited"):
        player.post("/rooms")
    with refused(429, "rate_limited"):
        player.patch(f"/rooms/{room['id']}", {"words": heavy_words("a")})
    assert player.post("/rooms", key="first")["id"] == room["id"]
    assert player.patch(f"/rooms/{room['id']}", {"timer": "off"})["settings"]["timer"] == "off"
    assert player.post("/groups", {"name": "It still fits"})["is_member"]


def test_every_allowance_grows_with_the_sign_up_limit(launch):
    service = launch(CIPHERDAY_SIGNUP_LIMIT=3 * limits.NEW_SESSIONS.allowed, WEB_CONCURRENCY=1)
    player = service.player()
    for rate, request in {
        limits.STORED_BYTES: ("POST", "/rooms"),
        limits.WRONG_ROOM_CODES: ("GET", "/join-codes/CCCCCC"),
        limits.WRONG_TRANSFER_CODES: ("POST", "/sessions", {"transfer_code": "C"}),
        limits.CALLS_WITHOUT_SESSION: ("GET", "/puzzle/results?date=2027-03-01"),
    }.items():
        policy = player.send(*request).headers["RateLimit-Policy"]
        assert f'"{rate.policy}";q={3 * rate.allowed};' in policy


def test_headers_let_a_bot_pace_itself(player):
    first, second = (player.send("GET", "/me").headers for _ in range(2))
    assert first["RateLimit-Policy"] == '"requests";q=600;w=60'
    assert first["RateLimit"] == '"requests";r=599;t=60'
    assert re.fullmatch(r'"requests";r=598;t=\d+', second["RateLimit"])
    assert "RateLimit-Policy" in first["Access-Control-Expose-Headers"]
    assert "RateLimit" not in player.send("GET", "/service").headers


def test_calls_with_no_session_that_reach_redis_are_limited(live):
    spend(live, limits.CALLS_WITHOUT_SESSION, leaving=1)
    visitor = live.client()
    assert visitor.get("/puzzle/results", date="2027-03-01")["played"] == 0
    with refused(429, "rate_limited") as caught:
        visitor.get("/puzzle/results", date="2027-03-01")
    assert ";r=0;" in caught[0].headers["RateLimit"]
    with refused(429, "rate_limited"):
        visitor.post("/transfer-codes/preview", {"transfer_code": "CCCC-CCCC-CCCC"})
    assert live.http.get("/readyz").is_success


def test_exports_have_a_limit_of_their_own(player):
    for _ in range(limits.EXPORTS.allowed):
        player.get("/me/export")
    with refused(429, "rate_limited"):
        player.get("/me/export")
    assert player.get("/me")["id"] == player.id


class TestJoinCodes:
    def test_right_ones_never_count_however_many_wait_together(self, live, player):
        room = player.post("/rooms")
        spend(live, limits.WRONG_ROOM_CODES, leaving=1)
        with ThreadPoolExecutor(64) as pool:
            live.redis.client.client_pause(500)
            found = pool.map(player.get, [f"/join-codes/{room['join_code']}"] * 64)
            assert {each["id"] for each in found} == {room["id"]}

    def test_a_class_of_35_with_two_typos_each_gets_in(self, live, player):
        room = player.post("/rooms")
        for pupil in (live.player() for _ in range(35)):
            for _ in range(2):
                with refused(404, "unknown_join_code"):
                    pupil.get("/join-codes/CCCCCC")
            assert pupil.get(f"/join-codes/{room['join_code']}")["id"] == room["id"]

    def test_guesses_sent_together_cannot_outrun_the_limit(self, live, player):
        spend(live, limits.WRONG_ROOM_CODES, leaving=5)
        with ThreadPoolExecutor(20) as pool:
            replies = pool.map(player.send, ["GET"] * 20, ["/join-codes/CCCCCC"] * 20)
            assert sorted(reply.status_code for reply in replies) == [404] * 5 + [429] * 15


@pytest.mark.gunicorn
def test_another_player_is_served_in_the_middle_of_a_pipelined_burst(launch):
    service, size = launch(WEB_CONCURRENCY=1), 1500
    request = b"GET /healthz HTTP/1.1\r\nHost: a\r\n"
    with socket.create_connection(("127.0.0.1", service.port), 60) as burst:
        burst.sendall((request + b"\r\n") * size + request + b"Connection: close\r\n\r\n")
        burst.recv(1)
        with ThreadPoolExecutor(1) as pool:
            replies = pool.submit(burst.makefile("rb").read)
            service.http.get("/api/v1/service")
            assert replies.result().count(b" 200 OK") == size + 1
    assert service.log().partition("/api/v1/service")[2].count("/healthz") > size / 2


def fill(redis, share):
    """With values that are no documents, up to this share of its limit."""
    while (memory := redis.info("memory"))["used_memory"] < share * memory["maxmemory"]:
        redis.set(f"ballast:{redis.dbsize()}", b"x" * 100_000)


@pytest.fixture
def small_store(running, launch, tmp_path):
    redis = running(RedisServer(tmp_path, "--maxmemory", "25mb", "--appendonly", "no"))
    return launch(redis=redis, WEB_CONCURRENCY=1)


def test_as_redis_fills_new_things_go_first_and_todays_game_last(small_store):
    service, redis = small_store, small_store.redis.client
    player = service.player()
    room, practice = player.post("/rooms"), player.start(mode="practice", seed=1)

    fill(redis, 0.85)
    wait_until(lambda: service.client().send("POST", "/sessions").is_error)
    for request in [
        ("/sessions",),
        ("/rooms",),
        ("/groups", {"name": "G"}),
        ("/challenges", {"code": "75370"}),
    ]:
        with refused(503, "store_nearly_full"):
            player.post(*request)
    assert "new writes are refused. Raise its maxmemory" in service.log()
    assert player.put(f"/rooms/{room['id']}/seat", {"team": "white"})["you"]["team"] == "white"

    fill(redis, 0.95)
    wait_until(lambda: service.client().send("POST", "/sessions").is_error)
    with refused(503, "store_nearly_full"):
        player.guess(practice, "00000")
    game = player.start()
    assert player.guess(game, service.daily_code(game["date"]))["result"] == "won"


@pytest.mark.slow
def test_with_25_mb_and_one_address_at_its_worst_a_player_finishes_todays_game(small_store):
    player, stopped_by = small_store.player(), set()

    def attempt(call, *args, **kwargs):
        try:
            return call(*args, **kwargs)
        except Refused as refusal:
            stopped_by.add(refusal.code)
            return None

    def do_the_worst():
        """Every allowance at its largest, then growth. Each hour that passes allows it again."""
        for _ in range(4):
            if (visitor := attempt(small_store.player, name=LONG_NAME)) is None:
                return False
            for _ in range(limits.ROOMS_PER_PLAYER):
                attempt(visitor.post, "/rooms", {"words": heavy_words("\\")})
            visitors.append(visitor)
        return True

    redis, visitors = small_store.redis.client, []
    do_the_worst()
    assert stopped_by == {"rate_limited"}
    assert used_memory(redis) < 2_500_000
    # As if the address had kept it up for hours, until the store was nearly full.
    fill(redis, 0.78)
    redis.delete(*redis.keys("cd:rate:*"))
    while do_the_worst():
        redis.delete(*redis.keys("cd:rate:*"))
    for visitor in visitors:
        with suppress(Refused):
            visitor.guess(visitor.start(mode="practice", seed=1), *misses("00000"))
    assert "store_nearly_full" in stopped_by

    game = player.start()
    secret = small_store.daily_code(game["date"])
    assert player.guess(game, *misses(secret, 5), secret)["result"] == "won"
    assert player.get("/me/stats")["won"] == 1
