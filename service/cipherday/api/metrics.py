"""The requests' metrics, and the scrape, which adds up the files that each worker writes."""

import os
from collections.abc import Iterator
from functools import cache
from typing import Any

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_REQUESTS = Counter("cipherday_requests", "Requests answered.", ("method", "route", "status"))
_SECONDS = Histogram(
    "cipherday_request_seconds",
    "Time until a reply's headers.",
    ("method", "route"),
    buckets=(0.005, 0.025, 0.1, 0.5, 2.5),
)
OPEN_STREAMS = Gauge("cipherday_open_streams", "Open event streams.", multiprocess_mode="livesum")
_REDIS_HELP = {
    "up": "1 if Redis answered this scrape.",
    "used_bytes": "The memory that counts against Redis's maxmemory.",
    "limit_bytes": "Redis's maxmemory, or 0 if it has none.",
}


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    requests, durations = _series(method, route, status)
    requests.inc()
    durations.observe(seconds)


def scrape_redis(figures: dict[str, int]) -> bytes:
    """These are read when scraped, and belong to no one worker."""
    registry = CollectorRegistry()
    registry.register(_RedisCollector(figures))
    return generate_latest(registry)


class _RedisCollector(Collector):
    def __init__(self, figures: dict[str, int]) -> None:
        self._figures = figures

    def collect(self) -> Iterator[Metric]:
        for name, value in self._figures.items():
            yield GaugeMetricFamily(f"cipherday_redis_{name}", _REDIS_HELP[name], value)


def scrape() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


@cache
def _series(method: str, route: str, status: int) -> tuple[Any, Any]:
    return _REQUESTS.labels(method, route, status), _SECONDS.labels(method, route)
