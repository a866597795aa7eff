import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest

from cipherday.store.backend.repository import _COMMIT
from tests.support.client import refused
from tests.support.crowd import Crowd
from tests.support.lossy_proxy import LossyProxy
from tests.support.processes import wait_until
from tests.support.redis_server import RedisServer
from tests.support.table import Table

UNLIMITED = {"CIPHERDAY_RATE_LIMIT": 10**6}
COMMIT = _COMMIT.sha.encode()


@pytest.fixture
def lossy(running, launch, tmp_path):
    proxy = running(LossyProxy(running(RedisServer(tmp_path))))
    return launch(redis=proxy, **UNLIMITED)


def test_a_dropped_reply_applies_a_move_once_even_without_a_key(lossy):
    player = lossy.player()
    game = player.start()
    lossy.redis.lose_replies(1, to=COMMIT)
    assert len(player.post(f"/games/{game['id']}/jokers")["jokers"]) == 1

    lossy.redis.lose_replies(1, to=COMMIT)
    assert player.guess(game, lossy.daily_code(game["date"]))["result"] == "won"
    assert lossy.redis.left_to_lose == 0
    assert player.get("/me/stats")["played"] == 1
    assert player.get("/puzzle/results", date=game["date"])["played"] == 1

    table = Table.of(lossy)
    lossy.redis.lose_replies(1, to=COMMIT)
    assert len(table.host.post(f"{table.path}/chat", {"text": "once"})["chat"]) == 1


def test_when_the_retry_is_dropped_too_the_clients_key_settles_it(lossy):
    player = lossy.player()
    path = f"/games/{player.start()['id']}/jokers"
    lossy.redis.lose_replies(2, to=COMMIT)
    with refused(503, "store_unavailable"):
        player.post(path, key="k")
    assert len(player.post(path, key="k")["jokers"]) == 1


@pytest.mark.slow
def test_dropped_replies_under_load(lossy):
    with Crowd([lossy]).playing() as crowd:
        for count in (1, 4, 1, 6):
            lossy.redis.lose_replies(count, to=COMMIT)
            crowd.wait_for_moves()
            assert lossy.redis.left_to_lose == 0


@pytest.mark.gunicorn
def test_killed_workers_under_load(launch):
    service = launch(**UNLIMITED)
    with Crowd([service]).playing() as crowd:
        for _ in range(2):
            wait_until(lambda: len(service.workers()) == 2)
            for worker in service.workers():
                worker.kill()
            crowd.wait_for_moves()
    assert "SIGKILL" in service.log()


@pytest.mark.gunicorn
def test_a_rolling_restart_under_load(launch):
    first = launch(**UNLIMITED)
    instances = [first, launch(beside=first, **UNLIMITED)]
    with Crowd(instances).playing() as crowd:
        for instance in instances:
            instance.restart()
            crowd.wait_for_moves()
    assert crowd.retries > 0
    assert not any('"level":"error"' in instance.log() for instance in instances)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.gunicorn
def test_a_stop_ends_streams_cleanly_and_finishes_requests(launch, how):
    service = launch(WEB_CONCURRENCY=1)
    player = service.player()
    with player.follow(player.post("/rooms")["id"]) as rooms:
        next(rooms)

        def body_that_spans_the_stop():
            yield b'{"name": '
            player.get("/me")
            service.process.send_signal(how)
            # A stream cut at the end of the grace, not closed, would raise here.
            assert list(rooms) == []
            yield b'"Night owl"}'

        headers = {"Content-Type": "application/json"}
        renamed = player.call("PATCH", "/me", content=body_that_spans_the_stop(), headers=headers)
    assert renamed["name"] == "Night owl"
    assert service.process.wait(60) == 0


@contextmanager
def down(redis):
    redis.stop()
    yield
    redis.start()


@contextmanager
def full(redis):
    redis.client.config_set("maxmemory", 1)
    yield
    redis.client.config_set("maxmemory", 0)


@pytest.mark.parametrize("outage", [down, RedisServer.frozen, full])
@pytest.mark.gunicorn
def test_an_outage_gives_503s_within_5_seconds_and_recovers_by_itself(launch, outage):
    service = launch()
    player = service.player()
    game = player.guess(player.challenge("75370"), "01234")
    room_path = f"/rooms/{player.post('/rooms')['id']}"

    def guess(_):
        with refused(503, "store_unavailable") as caught:
            player.guess(game, "56789", key="k", timeout=httpx.Timeout(5))
        return caught[0].headers["Retry-After"]

    with player.follow(room_path.rpartition("/")[2]) as rooms:
        next(rooms)
        with outage(service.redis), ThreadPoolExecutor(30) as pool:
            assert set(pool.map(guess, range(30))) == {"2"}
            assert service.http.get("/readyz").status_code == 503
            assert all(service.http.get(path).is_success for path in ("/", "/healthz"))
        assert service.http.get("/readyz").status_code == 200
        assert player.guess(game, "56789", key="k")["tries_left"] == 4
        player.put(f"{room_path}/seat", {"team": "white"})
        assert next(rooms)["you"]["team"] == "white"


def test_it_starts_before_redis_does(running, launch, tmp_path):
    redis = running(RedisServer(tmp_path))
    with down(redis):
        service = launch(redis=redis)
        wait_until(lambda: "Redis failed. ConnectionError" in service.log())
    assert service.player().start()["status"] == "playing"


def test_an_evicting_redis_is_reported_at_start(running, launch, tmp_path):
    service = launch(redis=running(RedisServer(tmp_path, "--maxmemory-policy", "volatile-lru")))
    assert wait_until(lambda: "from volatile-lru to noeviction" in service.log())
