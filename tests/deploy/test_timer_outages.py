"""An enforced timer takes nobody's clues because the service or its Redis was down."""

import signal
import time
from contextlib import contextmanager

import pytest

from tests.support.clock import START
from tests.support.processes import wait_until
from tests.support.table import Table

# Longer than the shortest outage that is noticed.
OUTAGE_SECONDS = 4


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
        yield
        time.sleep(OUTAGE_SECONDS)
    finally:
        for worker in workers:
            worker.resume()


@contextmanager
def redis_frozen(service):
    with service.redis.frozen():
        # A reply that was already on its way must not meet the moved clock.
        time.sleep(0.1)
        yield
        time.sleep(OUTAGE_SECONDS)


@pytest.mark.slow
@pytest.mark.parametrize("outage", [killed, suspended, redis_frozen])
@pytest.mark.gunicorn
def test_the_encryptor_has_ten_seconds_after_an_outage(launch, outage):
    service = launch()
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
