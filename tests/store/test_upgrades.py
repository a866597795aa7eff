"""Each kind of document has a format of its own, and older documents are upgraded on load."""

import time

import pytest

from cipherday.errors import Unavailable
from cipherday.settings import Settings
from cipherday.store.backend.connection import Connection
from cipherday.store.backend.json_repository import JsonRepository
from cipherday.store.migrations import json_upgrade, only_new_defaults
from cipherday.store.players.repository import PlayerRepository


@pytest.fixture
def shared(live):
    return Connection(Settings(redis_url=live.redis.url)), time.time


def test_steps_run_in_order_from_the_stored_format_and_a_read_writes_nothing(live, shared):
    steps = [json_upgrade(lambda value: value + 1), json_upgrade(lambda value: value * 10)]
    first, second, third = (JsonRepository(*shared, "n", int, 60, steps[:n]) for n in range(3))
    first.add("old", 1)
    second.add("newer", 1)
    assert third.get_all(["old", "newer", "absent"]) == [20, 10, None]
    assert first.get("old") == 1

    assert third.update(third.load("old"), lambda value: value + 3) == third.get("old") == 23
    with pytest.raises(Unavailable, match="newer release"):
        first.get("old")


def test_a_write_upgrades_the_months_that_were_never_asked_for(live, player, shared):
    player.start(mode="archive", date="2026-01-01")
    key = f"cd:player:{{{player.id}}}"
    page = live.redis.client.hget(key, "2026-01")

    def rename_months(fields):
        return {name.replace("2026-", "26/"): value for name, value in fields.items()}

    steps = [only_new_defaults] * (PlayerRepository(*shared).format - 1)
    players = PlayerRepository(*shared, upgrades=[*steps, rename_months])
    players.update(players.load(player.id), lambda loaded: loaded.mark_active())
    assert live.redis.client.hmget(key, "2026-01", "26/01") == [None, page]


def test_a_newer_room_leaves_the_daily_game_open(live, player):
    key = f"cd:room:{{{player.post('/rooms')['id']}}}"
    meta = live.redis.client.hget(key, "meta")
    live.redis.client.hset(key, "meta", b"\xff\xff" + meta[2:])
    assert player.guess(player.start(), "01234")["tries_left"] == 5


def test_a_callback_that_writes_is_a_bug_and_changes_nothing(shared):
    numbers = JsonRepository(*shared, "n", int, 60)
    numbers.add("one", 1)
    with pytest.raises(RuntimeError, match="callback wrote"):
        numbers.update(numbers.load("one"), lambda value: numbers.add("two", 2))
    assert numbers.get_all(["one", "two"]) == [1, None]
