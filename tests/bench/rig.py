"""The servers under measurement, and the load on them. All of it stays on loopback."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from tests.bench import population
from tests.support.processes import free_port, wait_until
from tests.support.redis_server import RedisServer
from tests.support.service import PROCFILE_COMMAND, ROOT, Service

CONNECTIONS = 32
ROUNDS = int(os.environ.get("BENCH_PAIRS", 41))
_FLOOR_SECONDS = 1
_LONGEST_RUN_SECONDS = 60
_PLAYERS_PER_RUN = 1000


class Run(NamedTuple):
    requests: int
    rate: float
    p99_ms: float
    # CPU time for each request.
    workers_us: float
    redis_us: float


@contextmanager
def serving(command=PROCFILE_COMMAND, **settings):
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        redis = RedisServer(folder).start()
        running.callback(redis.stop)
        # Every player comes from one address, whose allowance is counted and must not run out.
        defaults = {"WEB_CONCURRENCY": 2, "CIPHERDAY_SIGNUP_LIMIT": 1_000_000}
        service = Service(folder, redis=redis, command=command, **(defaults | settings))
        running.callback(service.start().stop)
        yield service


def serving_on_the_stock_worker(factory):
    port = free_port()
    options = f"-k gevent -w 2 -b 127.0.0.1:{port} --no-control-socket {factory}()"
    command = [sys.executable, "-m", "gunicorn", "--pythonpath", ROOT, *options.split()]
    return serving(command, port=port)


def http_request(method, path, number, body=b"", key=None):
    head = [f"{method} /api/v1{path} HTTP/1.1", "Host: bench"]
    head += [f"Authorization: Bearer {population.token(number)}"]
    if body:
        head += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
    if key:
        head += [f"Idempotency-Key: {key}"]
    return "\r\n".join([*head, "", ""]).encode() + body


def wrk(service, requests=None):
    """Sends each request once. With none, it asks the floor's one route for a second."""
    seconds = _LONGEST_RUN_SECONDS if requests else _FLOOR_SECONDS
    script = Path(__file__).with_name("replay.lua")
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}", "-s", script]
    command += [f"{service.url}/healthz"]
    if requests:
        command += ["--", service.folder / "requests"]
        command[-1].write_bytes(b"\0".join(requests))
    wait_until(lambda: not _is_rewriting(service.redis), 300)
    before = cpu_seconds(service)
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    answered, microseconds, p99, failures = map(int, report.splitlines()[-1].split())
    assert failures == 0, report
    spent = zip(before, cpu_seconds(service), strict=True)
    cpu_us = [1e6 * (end - start) / answered for start, end in spent]
    return Run(answered, 1e6 * answered / microseconds, p99 / 1000, *cpu_us)


def cpu_seconds(service):
    """Of the workers, and of Redis."""
    groups = (service.workers(), [psutil.Process(service.redis.process.pid)])
    return [sum(sum(process.cpu_times()[:2]) for process in group) for group in groups]


def _is_rewriting(redis):
    persistence = redis.client.info("persistence")
    assert persistence["aof_enabled"]
    return persistence["aof_rewrite_in_progress"]


class Guessing:
    """Stored players, of whom the next 1,000 play today's game in each run."""

    def __init__(self, service, numbers=range(10_000), days_of_history=0):
        self.service = service
        self._fields = population.player_fields(days_of_history)
        population.add_players(service.redis.client, numbers, self._fields)
        starts = range(0, len(numbers), _PLAYERS_PER_RUN)
        self._turns = cycle(numbers[start : start + _PLAYERS_PER_RUN] for start in starts)

    def guesses(self):
        redis, playing = self.service.redis.client, next(self._turns)
        population.restart_today(redis, playing, self._fields)
        requests = [
            http_request(
                "POST",
                f"/games/{population.todays_game(number).id}/guesses",
                number,
                b'{"guess":"%b"}' % guess.encode(),
                key=f"move-{guess}",
            )
            for guess in population.GUESSES
            for number in playing
        ]
        run = wrk(self.service, requests)
        stored = population.count_guesses(redis, playing)
        assert len(requests) - CONNECTIONS <= run.requests <= stored, (run, stored)
        return run

    def statistics(self):
        requests = [http_request("GET", "/me/stats", number) for number in next(self._turns)]
        return wrk(self.service, requests * 5)


def alternate(one, other, rounds=ROUNDS):
    """A pair of runs for each round, taking turns to go first, after a pair to warm up."""
    pairs = [(one(), other()) if turn % 2 else (other(), one())[::-1] for turn in range(rounds + 1)]
    return pairs[1:]


def ratio(pairs, figure="rate"):
    """The other's over the one's. Each pair is divided first, as a machine's speed drifts."""
    return median(getattr(other, figure) / getattr(one, figure) for one, other in pairs)


def typical(runs):
    return Run(*map(median, zip(*runs, strict=True)))
