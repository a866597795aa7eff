import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import httpx
import pytest

from cipherday import limits
from cipherday.store.backend.document import STAMP
from cipherday.usecases.rooms import room_watch, streams
from tests.support.client import Refused, refused
from tests.support.processes import wait_until
from tests.support.table import Table

_LONGEST_TEST_SECONDS = 30


@pytest.fixture(autouse=True)
def no_fallback(monkeypatch):
    """A stream also reloads and beats now and then, which would hide a broken event or timer."""
    monkeypatch.setattr(room_watch, "_REFRESH_SECONDS", 3600)
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 3600)
    earlier = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("The stream sent nothing."))
    signal.alarm(_LONGEST_TEST_SECONDS)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, earlier)


def settle(instance, rooms, table):
    """Read past the reload that follows a subscription, so that only an event can bring more."""
    next(rooms)
    store = instance.services.store
    wait_until(lambda: store.events.is_subscribed(store.rooms.key(table.id)))
    for speaker in table.players[0], table.players[-1]:
        speaker.post(f"{table.path}/chat", {"text": "Hello"})
    assert next(rooms)["chat"]


def can_follow(player, room_id):
    try:
        with player.follow(room_id):
            return True
    # The server closes a connection whose stream has ended, and the pool may not know yet.
    except (Refused, httpx.TransportError):
        return False


def test_it_opens_with_the_whole_room_and_skips_hidden_changes(live):
    table = Table.of(live).start()
    viewer = table.guesser("black")
    with viewer.follow(table.id) as rooms, ThreadPoolExecutor(1) as reader:
        assert next(rooms) == table.view(viewer)
        following = reader.submit(next, rooms)
        # Many, so that the reader cannot meet them only together with the last.
        for _ in range(10):
            table.guesser("white").post(f"{table.path}/chat", {"text": "hidden"})
        said = viewer.post(f"{table.path}/chat", {"text": "two\nlines\u2028here"})
        assert following.result() == said


def test_a_move_on_one_instance_reaches_a_stream_on_another(live, launch):
    table = Table.of(live)
    other = launch(beside=live)
    with table.host.on(other).follow(table.id) as rooms:
        settle(other, rooms, table)
        table.start()
        assert next(rooms)["you"] == table.view()["you"]


def test_it_wakes_at_a_deadline_with_no_request(live):
    table = Table.of(live)
    with table.host.follow(table.id) as rooms:
        settle(live, rooms, table)
        # No timekeeper applies a claim, as one does a timer.
        table.players[1].post(f"{table.path}/host-claim")
        live.clock.advance(59.5)
        for player in table.players:
            table.view(player)
        table.players[1].post(f"{table.path}/chat", {"text": "Still here"})
        assert any(room["host_claim"] and len(room["chat"]) == 2 for room in rooms)
        live.clock.advance(0.5)
        assert next(rooms)["host"]["id"] == table.players[1].id


def test_it_catches_up_on_what_the_subscriber_missed(live):
    table = Table.of(live)
    with table.host.follow(table.id) as rooms:
        settle(live, rooms, table)
        live.redis.client.client_kill_filter(_type="pubsub")
        table.start()
        assert next(rooms)["phase"] == "clues"


def test_it_ends_when_the_room_is_deleted(live):
    table = Table.of(live)
    with table.host.follow(table.id) as rooms:
        settle(live, rooms, table)
        live.services.rooms.change(table.id, lambda room: None)
        assert list(rooms) == []


@pytest.mark.gunicorn
def test_a_hang_up_frees_its_subscription(live, player):
    path = f"/api/v1/rooms/{player.post('/rooms')['id']}/events"
    channels = partial(live.redis.client.pubsub_channels, "cd:room:*")
    with live.http.stream("GET", path, headers=player.headers) as response:
        lines = filter(None, response.iter_lines())
        assert [next(lines)[:5], next(lines)] == ["data:", ": heartbeat"]
        wait_until(channels)
    # A failed write would take two more heartbeats, which are 25 seconds apart.
    assert wait_until(lambda: not channels(), 20)


@pytest.mark.parametrize(
    ("cap", "allowed", "code"),
    [(3, 3, "streams_full"), (100, limits.STREAMS_PER_PLAYER, "too_many_streams")],
)
@pytest.mark.gunicorn
def test_streams_are_capped_and_never_starve_requests(launch, cap, allowed, code):
    service = launch(CIPHERDAY_MAX_STREAMS=cap, WEB_CONCURRENCY=1)
    player = service.player()
    room_id = player.post("/rooms")["id"]
    for _ in range(allowed + 1):
        service.http.head(f"/api/v1/rooms/{room_id}/events", headers=player.headers)
    with ExitStack() as held:
        for _ in range(allowed):
            held.enter_context(player.follow(room_id))
        with refused(429, code):
            held.enter_context(player.follow(room_id))
        assert player.get(f"/rooms/{room_id}")["id"] == room_id
    assert wait_until(lambda: can_follow(player, room_id))


def test_a_silent_stream_gets_a_heartbeat(live, player, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.2)
    path = f"/api/v1/rooms/{player.post('/rooms')['id']}/events"
    with live.http.stream("GET", path, headers=player.headers) as response:
        lines = filter(None, response.iter_lines())
        assert next(lines).startswith("data: ")
        assert [next(lines), next(lines)] == [": heartbeat"] * 2


def test_a_comment_line_follows_each_event_at_once(live, player):
    path = f"/rooms/{player.post('/rooms')['id']}"
    with live.http.stream("GET", f"/api/v1{path}/events", headers=player.headers) as response:
        lines = filter(None, response.iter_lines())
        for team in ("white", "black"):
            assert next(lines).startswith("data: ")
            assert next(lines) == ": heartbeat"
            player.put(f"{path}/seat", {"team": team})


def test_an_announcement_that_cannot_be_read_is_logged_and_loses_nothing(live, player):
    room_id, redis = player.post("/rooms")["id"], live.redis.client
    with player.follow(room_id) as rooms:
        next(rooms)
        [channel] = wait_until(lambda: redis.pubsub_channels(f"*{room_id}*"))
        subscribers = {client["id"] for client in redis.client_list(_type="pubsub")}
        logged = live.log().count("An announcement could not be read")
        for garbage in (b"?", STAMP.pack(2, 0, 99) + b"not JSON"):
            redis.publish(channel, garbage)
        player.put(f"/rooms/{room_id}/seat", {"team": "white"})
        assert next(rooms)["you"]["team"] == "white"
        assert {client["id"] for client in redis.client_list(_type="pubsub")} >= subscribers
    wait_until(lambda: live.log().count("An announcement could not be read") == logged + 2)


def test_it_closes_within_a_heartbeat_of_losing_its_session_player_or_room(live, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.2)
    monkeypatch.setattr(room_watch, "_REFRESH_SECONDS", 0.2)
    signed_out, deleted, flushed, host = (live.player() for _ in range(4))
    kept, gone = (host.post("/rooms")["id"] for _ in range(2))
    with ExitStack() as held:
        followed = ((signed_out, kept), (deleted, kept), (flushed, gone))
        closing = [held.enter_context(player.follow(room_id)) for player, room_id in followed]
        survivor = held.enter_context(host.follow(kept))
        for rooms in (*closing, survivor):
            next(rooms)
        wait_until(lambda: live.redis.client.pubsub_channels(f"*{gone}*"))
        signed_out.delete("/sessions/current")
        deleted.delete("/me")
        live.redis.client.delete(f"cd:room:{{{gone}}}")
        assert [list(rooms) for rooms in closing] == [[], [], []]
        host.put(f"/rooms/{kept}/seat", {"team": "white"})
        assert next(survivor)["you"]["team"] == "white"


@pytest.mark.slow
def test_with_no_connection_left_to_listen_on_it_polls_then_closes_and_says_why(
    launch, monkeypatch
):
    for module in (room_watch, streams):
        monkeypatch.setattr(module, "GIVE_UP_SECONDS", 1.5)
    service = launch()
    player, redis = service.player(), service.redis.client
    room_id = player.post("/rooms")["id"]
    redis.config_set("maxclients", len(redis.client_list()))
    with player.follow(room_id) as rooms:
        next(rooms)
        player.put(f"/rooms/{room_id}/seat", {"team": "white"})
        assert [room["you"]["team"] for room in rooms] == ["white"]
    assert "Room events cannot be heard. If Redis is up, check its maxclients" in service.log()
    wait_until(lambda: not can_follow(player, room_id))
    with refused(503, "store_unavailable"), player.follow(room_id):
        pass
    redis.config_set("maxclients", 100)
    wait_until(lambda: can_follow(player, room_id))
