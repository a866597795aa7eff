"""What is counted for `/metrics`, from any layer above the rules, and the scrape.

Count after the write, so that a retried or repeated request counts once. A label takes one of a few
fixed values, never anything that a player chose.
"""

import os
from collections.abc import Iterator
from functools import cache

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

GAMES_STARTED = Counter("cipherday_games_started", "Games dealt.", ["mode"])
GAMES_FINISHED = Counter("cipherday_games_finished", "Games decided.", ["mode", "result"])
ROOMS_OPENED = Counter("cipherday_rooms_opened", "Rooms opened.")
COMPUTER_MOVES = Counter("cipherday_computer_moves", "Moves by computer players.", ["action"])
OPEN_STREAMS = Gauge("cipherday_open_streams", "Open event streams.", multiprocess_mode="livesum")
REFUSALS = Counter("cipherday_refusals", "Problem replies.", ["code"])
REDIS_SECONDS = Histogram(
    "cipherday_redis_seconds",
    "Round trips to Redis as a worker sees them, each of one batch of scripts.",
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5),
)
_REQUESTS = Counter("cipherday_requests", "Requests answered.", ["method", "route", "status"])
_REQUEST_SECONDS = Histogram(
    "cipherday_request_seconds",
    "Time until a reply's headers.",
    ["method", "route"],
    buckets=(0.005, 0.025, 0.1, 0.5, 2.5),
)
_REDIS_HELP = {
    "up": "1 if Redis answered this scrape.",
    "used_bytes": "The memory that counts against Redis's maxmemory.",
    "limit_bytes": "Redis's maxmemory, or 0 if it has none.",
}


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    requests, durations = _series(method, route, status)
    requests.inc()
    durations.observe(seconds)


def scrape(redis_figures: dict[str, int]) -> bytes:
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        # It adds up the files that the workers write.
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    registry.register(_RedisCollector(redis_figures))
    return generate_latest(registry)


class _RedisCollector(Collector):
    """These figures are read when scraped, and belong to no one worker."""

    def __init__(self, figures: dict[str, int]) -> None:
        self._figures = figures

    def collect(self) -> Iterator[Metric]:
        for name, value in self._figures.items():
            yield GaugeMetricFamily(f"cipherday_redis_{name}", _REDIS_HELP[name], value)


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _REQUEST_SECONDS.labels(method, route)
