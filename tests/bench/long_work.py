"""How long a long request takes, and how long another player on the same worker waits meanwhile.

Both are in plain requests: the median time of `GET /me` on the idle worker, in the same round.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from statistics import median
from time import perf_counter
from urllib.parse import urlsplit

from tests.bench import population

# One worker, and no limit in the way of the player who keeps asking.
SETTINGS = {"WEB_CONCURRENCY": 1, "CIPHERDAY_RATE_LIMIT": 1_000_000}
_ROUNDS = 9
_MOST_ATTEMPTS = 10
_BYSTANDER = 4_000_000


def _connect(service):
    """The standard library's client adds the least time of its own."""
    connection = HTTPConnection(urlsplit(service.url).netloc, timeout=60)
    connection.connect()
    return closing(connection)


def _seconds(connection, number, path):
    headers = {"Authorization": f"Bearer {population.token(number)}"}
    began = perf_counter()
    # On a slow machine, the last of a queue are told to ask again.
    for _ in range(_MOST_ATTEMPTS):
        connection.request("GET", f"/api/v1{path}", headers=headers)
        response = connection.getresponse()
        body = response.read()
        if b'"too_busy"' not in body:
            break
    assert response.status == 200, body
    return perf_counter() - began


def _ask(service, number, path):
    with _connect(service) as connection:
        return _seconds(connection, number, path)


def _in_plain_requests(service, measure_once, reset, round_count=_ROUNDS):
    redis, rounds = service.redis.client, []
    population.add_players(redis, [_BYSTANDER], population.player_fields())
    with _connect(service) as bystander:
        for _ in range(round_count):
            reset()
            plain = median(_seconds(bystander, _BYSTANDER, "/me") for _ in range(200))
            seconds = measure_once(bystander)
            rounds.append((seconds / plain, 1000 * seconds))
    ratio, milliseconds = map(median, zip(*rounds, strict=True))
    return f"{ratio:.0f} plain requests ({milliseconds:.1f} ms)"


def time_alone(service, number, path, reset):
    return _in_plain_requests(service, lambda _: _ask(service, number, path), reset)


def longest_wait(service, requests, reset):
    """`requests` are (player's number, path), and are sent at once."""
    jobs = [partial(_ask, service, *request) for request in requests]
    return longest_wait_during(service, jobs, reset)


def longest_wait_during(service, jobs, reset, round_count=_ROUNDS):
    def measure_once(bystander):
        waits = []
        with ThreadPoolExecutor(len(jobs)) as pool:
            sent = [pool.submit(job) for job in jobs]
            while not (waits and all(future.done() for future in sent)):
                waits.append(_seconds(bystander, _BYSTANDER, "/me"))
        for future in sent:
            future.result()
        return max(waits)

    return _in_plain_requests(service, measure_once, reset, round_count)


def forget(service, *patterns):
    for pattern in patterns:
        for key in service.redis.client.keys(pattern):
            service.redis.client.delete(key)
