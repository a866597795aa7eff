"""Another player's longest wait while one visitor sends the dearest requests that we know of."""

import json
import socket
import threading
from datetime import timedelta
from functools import partial
from itertools import islice, product
from string import ascii_lowercase

from cipherday import limits
from cipherday.rules.daily.game import Game, Mode, Status
from cipherday.store.backend.document import Document
from cipherday.store.players.game_ids import month_field
from cipherday.store.players.player import Player
from tests.bench import long_work, population
from tests.bench.rig import http_request, serving

_EXPORTERS = range(1, 21)
_CLOSE = b"GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"


def _post(path, value):
    body = json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
    assert len(body) <= limits.BODY_BYTES
    return http_request("POST", path, 0, body)


def _worst_bodies():
    marks = "a" + "\u0344" * 16000 + "\u0316" * 16000
    short_lines = "\n".join(map("".join, islice(product(ascii_lowercase, repeat=3), 13_000)))
    head = b"POST /api/v1/sessions HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n"
    return {
        "a name of combining marks": _post("/sessions", {"name": marks}),
        "own words of combining marks": _post("/rooms", {"words": marks}),
        "9,000 own words": _post(
            "/rooms", {"words": "\n".join(f"é{n:x}"[:4] for n in range(9000))}
        ),
        "own words that expand": _post("/word-lists/preview", {"words": "\ufdfa\ufdfa," * 9000}),
        "own words as 5,000 quoted rows": _post("/rooms", {"words": '"ab",c,d\n' * 5000}),
        "own words that are read twice": _post(
            "/word-lists/preview", {"words": f'word,id\n{short_lines}\n"x'}
        ),
        "an array of 30,000": _post("/rooms", {"computers": [0] * 30_000}),
        "6,000 unknown fields": _post("/sessions", {f"f{n}": 0 for n in range(6000)}),
        "one-byte chunks": head
        + b"Transfer-Encoding: chunked\r\n\r\n%b0\r\n\r\n" % (b"1\r\n \r\n" * limits.BODY_BYTES),
        "95 headers of 8 KB": head + (b"X-Filler: %b\r\n" % (b"a" * 8000)) * 95 + b"\r\n",
    }


def _exchange(service, requests):
    """Sends them all, and reads until the service hangs up."""
    with socket.create_connection(("127.0.0.1", service.port), 120) as connection:
        sender = threading.Thread(target=connection.sendall, args=[requests + _CLOSE])
        sender.start()
        first_line = connection.recv(12)
        while connection.recv(1 << 20):
            pass
        sender.join()
    assert first_line.startswith(b"HTTP/1.1 ")
    assert first_line != b"HTTP/1.1 500"


def _add_exporters(redis):
    """Each has 358 games of 100 rows."""
    days = [population.TODAY - timedelta(days=back) for back in range(358)]
    player = Player(Document("", None, dict.fromkeys(map(month_field, days))))
    rows = tuple(f"{number:05d}" for number in range(100))
    for day in days:
        player.save_game(
            Game(
                id="",
                mode=Mode.ARCHIVE,
                date=day,
                secret=population.SECRET,
                guesses=rows,
                status=Status.FINISHED,
                started_ms=1000,
                seconds=60,
            )
        )
    population.add_players(redis, _EXPORTERS, population.player_fields() | player.document.changes)


def measure():
    with serving(**long_work.SETTINGS) as service:
        redis = service.redis.client
        _add_exporters(redis)

        def reset():
            long_work.forget(service, "cd:rate:*")
            population.add_players(redis, [0], population.player_fields())

        def wait_behind(*exchanges, rounds=9):
            jobs = [partial(_exchange, service, requests) for requests in exchanges]
            return long_work.longest_wait_during(service, jobs, reset, rounds)

        burst = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n" * 12_000
        exports = [http_request("GET", "/me/export", number) for number in _EXPORTERS]
        return {name: wait_behind(body) for name, body in _worst_bodies().items()} | {
            "12,000 pipelined requests": wait_behind(burst, rounds=3),
            "20 exports": wait_behind(*exports, rounds=3),
        }
