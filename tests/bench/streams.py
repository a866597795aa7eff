"""Open streams: what they cost other requests, and how soon a move reaches them."""

import json
import multiprocessing
import resource
import selectors
import socket
from contextlib import ExitStack, contextmanager
from statistics import median, quantiles
from time import perf_counter, sleep

from cipherday.usecases.rooms.streams import HEARTBEAT_SECONDS
from tests.bench import population
from tests.bench.rig import Guessing, alternate, cpu_seconds, http_request, ratio, serving
from tests.support.processes import wait_until
from tests.support.table import fresh_clues, other_than

_FIRST_WATCHER = 2_000_000
_STREAMS_PER_PROCESS = 5000
_WORKERS = 2
_MOVES = 1500


def connect(port):
    connection = socket.create_connection(("127.0.0.1", port), 60)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


def open_stream(port, number, room_id):
    stream = connect(port)
    stream.sendall(http_request("GET", f"/rooms/{room_id}/events", number))
    received = b""
    while not received.endswith(b"\n\n\r\n"):
        received += stream.recv(1 << 16)
        assert received.startswith(b"HTTP/1.1 200"), received
    return stream


def _hold(port, room_of, opened, released):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (len(room_of) + 100, hard))
    with ExitStack() as held:
        for number, room_id in room_of:
            held.enter_context(open_stream(port, number, room_id))
        opened.set()
        released.wait()


def _seat_players(service, players):
    numbers = range(_FIRST_WATCHER, _FIRST_WATCHER + players)
    population.add_players(service.redis.client, numbers, population.player_fields())
    return population.add_rooms(service.redis.client, numbers)


@contextmanager
def holding_streams(service, streams):
    """One for each player of full rooms, held by processes that fit the limit on open files."""
    room_of, released = list(_seat_players(service, streams).items()), multiprocessing.Event()
    try:
        for start in range(0, streams, _STREAMS_PER_PROCESS):
            opened = multiprocessing.Event()
            share = room_of[start : start + _STREAMS_PER_PROCESS]
            multiprocessing.Process(
                target=_hold, args=(service.port, share, opened, released)
            ).start()
            wait_until(opened.is_set, 120)
        yield
        assert f"cipherday_open_streams {streams}.0" in service.metrics()
    finally:
        released.set()


def _guess_rate_with(streams, **settings):
    with serving() as quiet, serving(**settings) as busy, holding_streams(busy, streams):
        pairs = alternate(Guessing(quiet).guesses, Guessing(busy).guesses)
        # The heartbeats slow the quiet service's runs too, so their share is taken off by hand.
        before = sum(cpu_seconds(busy))
        sleep(HEARTBEAT_SECONDS)
        heartbeats = (sum(cpu_seconds(busy)) - before) / HEARTBEAT_SECONDS / _WORKERS
    return ratio(pairs) * (1 - heartbeats)


def guess_rate_with_streams():
    return {
        "guess rate with 5,000 streams against none": _guess_rate_with(5000),
        "with 20,000": _guess_rate_with(20_000, CIPHERDAY_MAX_STREAMS=15_000),
    }


class _Room:
    """Eight players with a stream each, over bare sockets so that the client adds little."""

    def __init__(self, service):
        room_of = _seat_players(service, 8)
        self._path = f"/rooms/{room_of[_FIRST_WATCHER]}"
        self._connections = {number: connect(service.port) for number in room_of}
        self._streams = selectors.DefaultSelector()
        for number, room_id in room_of.items():
            self._streams.register(open_stream(service.port, number, room_id), selectors.EVENT_READ)
        self.plain_seconds, self.event_seconds = [], []

    def play_next_move(self):
        """Nobody ever scores, so each game runs its eight rounds and the tie-break."""
        views = {number: self._read(number) for number in self._connections}
        number, path, body = next(_next_moves(views))
        request = http_request("POST", self._path + path, number, json.dumps(body).encode())
        # Changes of presence are events too, and must not pass for this move's.
        while unread := self._streams.select(0):
            for stream, _ in unread:
                assert stream.fileobj.recv(1 << 16)
        began, heard = perf_counter(), 0
        self._connections[number].sendall(request)
        while heard < len(views):
            for stream, _ in self._streams.select(60):
                heard += stream.fileobj.recv(1 << 16).count(b"}\n\n")
        self.event_seconds.append(perf_counter() - began)
        _reply(self._connections[number])

    def _read(self, number):
        request = http_request("GET", self._path, number)
        began = perf_counter()
        self._connections[number].sendall(request)
        body = _reply(self._connections[number])
        self.plain_seconds.append(perf_counter() - began)
        return json.loads(body)


def _next_moves(views):
    codes = {
        view["you"]["team"]: view["you"]["code"] for view in views.values() if view["you"]["code"]
    }
    for number, view in views.items():
        for move in view["moves"]:
            name, target = move["move"], move["target"]
            if name in ("start", "rematch"):
                yield number, f"/{name}", {}
            elif name == "send_clues":
                yield number, "/clues", {"round": move["round"], "clues": fresh_clues()}
            elif name == "guess":
                code = codes[target] if target == view["you"]["team"] else other_than(codes[target])
                yield number, "/guesses", {"round": move["round"], "target": target, "code": code}
            elif name == "guess_keywords":
                yield number, "/keyword-guesses", {"keywords": ["", "", "", ""]}


def _reply(connection):
    received = b""
    while not received.endswith(b"}"):
        received += connection.recv(1 << 16)
    head, _, body = received.partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 200"), received
    return body


def move_to_event():
    runs = []
    for _ in range(5):
        # The players move far faster than the rate limit's default allows, but it is still counted.
        with serving(CIPHERDAY_RATE_LIMIT=10**6) as service:
            room = _Room(service)
            for _ in range(_MOVES):
                room.play_next_move()
        runs.append(
            [1000 * quantiles(s, n=100)[98] for s in (room.event_seconds, room.plain_seconds)]
        )
    event, plain = map(median, zip(*runs, strict=True))
    return {
        "p99 to the last of 8 streams against a plain request's": median(a / b for a, b in runs),
        "p99 of the event, ms": event,
        "p99 of the plain request, ms": plain,
    }
