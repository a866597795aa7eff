"""An enforced timer takes nobody's clues because the service or its Redis was down."""

import signal
from contextlib import contextmanager

import pytest

from tests.support.clock import START
from tests.support.processes import wait_until
from tests.support.table import Table


@contextmanager
def killed(service):
    workers = service.workers()
    service.stop(signal.SIGKILL)
    for worker in workers:
        worker.kill()
    yield
    service.start()


@contextmanager
def suspended(service):
    workers = service.workers()
    for worker in workers:
        worker.suspend()
    try:
        wait_until(lambda: not service.redis.client.exists("cd:up-since"))
        yield
    finally:
        for worker in workers:
            worker.resume()


@contextmanager
def redis_frozen(service):
    with service.redis.frozen():
        # Two time-outs pass before this is logged, which is longer than the uptime key lives.
        wait_until(lambda: "Redis failed" in service.log())
        yield


@pytest.mark.slow
@pytest.mark.parametrize("outage", [killed, suspended, redis_frozen])
@pytest.mark.gunicorn
def test_the_encryptor_has_ten_seconds_after_an_outage(launch, outage):
    service = launch(WEB_CONCURRENCY=1)
    tables = [Table.of(service, timer="enforced").start() for _ in range(2)]
    for table in tables:
        table.send_clues("black")
    with outage(service):
        service.clock.advance(120)
    assert [table.view()["phase"] for table in tables] == ["clues", "clues"]
    service.clock.advance(10)
    sent = tables[0].send_clues("white", ["Pompeii", "88", "zzz"])["shown_clues"]
    assert (sent["clues"], sent["timed_out"]) == (["Pompeii", "88", "zzz"], False)
    service.clock.advance(5)
    assert tables[1].view()["shown_clues"]["timed_out"]


def test_a_timer_that_nobody_watches_still_runs_out_on_time(live):
    table = Table.of(live, timer="enforced").start()
    table.send_clues("black")

    def has_run_out():
        # At each look, since a busy machine can pass for an outage and earn more time.
        live.clock.advance(30)
        return b'"timed_out":true' in live.redis.client.hget(f"cd:room:{{{table.id}}}", "value")

    assert wait_until(has_run_out)


def test_a_clock_that_was_set_back_does_not_lengthen_the_next_timer(launch):
    service = launch(WEB_CONCURRENCY=1)
    service.clock.advance(3600)
    earlier = Table.of(service, timer="enforced").start()
    earlier.send_clues("black")
    earlier.send_clues("white")
    service.clock.set(START)
    room = Table.of(service, timer="enforced").start().send_clues("black")
    assert room["deadline"] == "2027-03-01T08:00:30.000Z"


def test_a_restart_quicker_than_the_uptime_keys_life_counts_as_an_outage_too(launch):
    before = launch()
    table = Table.of(before, timer="enforced").start()
    table.send_clues("black")
    before.stop()
    before.redis.client.persist("cd:up-since")
    before.clock.advance(120)
    assert table.host.on(launch(beside=before)).get(table.path)["phase"] == "clues"


def test_with_no_outage_a_timer_gains_no_time(live):
    table = Table.of(live, timer="enforced").start()
    deadline = table.send_clues("black")["deadline"]
    live.clock.advance(29)
    assert table.view()["deadline"] == deadline
