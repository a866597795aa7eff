from contextlib import ExitStack

import pytest

from cipherday import limits
from tests.support.client import Refused, refused
from tests.support.processes import wait_until
from tests.support.table import Table


def can_follow(player, room_id):
    try:
        with player.follow(room_id):
            return True
    except Refused:
        return False


def test_it_opens_with_the_whole_room_and_skips_hidden_changes(live):
    table = Table.of(live).start()
    viewer = table.guesser("black")
    with viewer.follow(table.id) as rooms:
        assert next(rooms) == table.view(viewer)
        table.guesser("white").post(f"{table.path}/chat", {"text": "hidden"})
        said = viewer.post(f"{table.path}/chat", {"text": "two\nlines\u2028here"})
        assert next(rooms) == said


def test_a_move_on_one_instance_reaches_a_stream_on_another(live, launch):
    table = Table.of(live)
    with table.host.on(launch(beside=live)).follow(table.id) as rooms:
        assert next(rooms)["phase"] == "lobby"
        table.start()
        assert next(rooms)["you"] == table.view()["you"]


def test_it_wakes_at_a_deadline_with_no_request(live):
    table = Table.of(live, timer="enforced").start()
    table.send_clues("white")
    live.clock.advance(29.9)
    with table.host.follow(table.id) as rooms:
        assert next(rooms)["phase"] == "clues"
        live.clock.advance(0.1)
        assert next(rooms)["phase"] == "white_code"


def test_it_catches_up_on_what_the_subscriber_missed(live):
    table = Table.of(live)
    with table.host.follow(table.id) as rooms:
        next(rooms)
        wait_until(lambda: live.redis.client.pubsub_channels(f"*{table.id}*"))
        live.redis.client.client_kill_filter(_type="pubsub")
        table.start()
        assert next(rooms)["phase"] == "clues"


def test_it_ends_when_the_room_is_deleted(live, player):
    host = live.player()
    with player.follow(host.post("/rooms")["id"]) as rooms:
        next(rooms)
        host.delete("/me")
        assert list(rooms) == []


def test_a_hang_up_frees_its_subscription(live, player):
    room_id = player.post("/rooms")["id"]
    with player.follow(room_id):
        wait_until(lambda: live.redis.client.pubsub_channels(f"*{room_id}*"))
    # Sooner than a heartbeat could find out.
    assert wait_until(lambda: not live.redis.client.pubsub_channels(f"*{room_id}*"), 20)


@pytest.mark.parametrize(
    ("cap", "allowed", "code"),
    [(3, 3, "streams_full"), (100, limits.STREAMS_PER_PLAYER, "too_many_streams")],
)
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


@pytest.mark.slow
def test_a_silent_stream_gets_a_heartbeat(live, player):
    path = f"/api/v1/rooms/{player.post('/rooms')['id']}/events"
    with live.http.stream("GET", path, headers=player.headers, timeout=55) as response:
        lines = filter(None, response.iter_lines())
        assert next(lines).startswith("data: ")
        assert [next(lines), next(lines)] == [": heartbeat"] * 2
