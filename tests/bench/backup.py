"""`cipherday backup` and `restore`: their time and memory as the store grows."""

import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from msgspec import json

from cipherday.store.players.player import PROFILE
from tests.bench import population
from tests.support.commands import Operator
from tests.support.redis_server import RedisServer

_DAYS_OF_HISTORY = 30
_GROUP_SIZE = 20


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def _populate(redis, players):
    """Every player has a month of games and is in a group."""
    fields = population.player_fields(_DAYS_OF_HISTORY)
    profile = json.decode(fields[PROFILE])
    for first in range(0, players, _GROUP_SIZE):
        numbers = range(first, first + _GROUP_SIZE)
        listed = {"groups": [[population.add_group(redis, numbers), 0]]}
        population.add_players(redis, numbers, fields | {PROFILE: json.encode(profile | listed)})


def _run(operator, *words):
    began, cpu_seconds, peak = time.perf_counter(), 0, 0
    with operator.start(*words) as process:
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            time.sleep(0.01)
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, watched.memory_info().rss)
                cpu_seconds = sum(watched.cpu_times()[:2])
        assert process.returncode == 0, process.stderr.read()
    return Cost(time.perf_counter() - began, cpu_seconds, peak / 1e6)


def _round_trip(players):
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        server = RedisServer(folder).start()
        running.callback(server.stop)
        redis, file, operator = server.client, folder / "backup", Operator(REDIS_URL=server.url)
        _populate(redis, players)
        stored = set(redis.keys())
        figures = {"backup": _run(operator, "backup", file)}
        redis.flushall()
        figures["restore"] = _run(operator, "restore", file)
        # A restore adds the codes of dates, which these players' store lacks.
        assert set(redis.keys()) >= stored
        return figures


def measure(small=10_000, large=100_000):
    runs = {players: _round_trip(players) for players in (0, small, large)}
    figures = {}
    for command in ("backup", "restore"):
        costs = {players: run[command] for players, run in runs.items()}
        for players, cost in costs.items():
            text = "{:.1f} s, {:.1f} s of CPU, {:.0f} MB".format(*cost)
            figures[f"{command} of {players:,} players"] = text
        for figure in ("seconds", "cpu_seconds"):
            # Less the time to start, which would flatter the larger store.
            start = getattr(costs[0], figure)
            few, many = ((getattr(costs[n], figure) - start) / n for n in (small, large))
            figures[f"{command}: {figure} a player, large against small"] = many / few
    return figures
