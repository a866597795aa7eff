"""What computer players cost, at the hard level with the model: time, throughput and memory."""

import json
import tempfile
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count, cycle
from statistics import median, quantiles
from time import perf_counter

import psutil

from cipherday.computer import table
from cipherday.rules.teams.words.spelling import mentions
from tests.bench.rig import ROUNDS, Guessing, alternate, ratio, serving
from tests.computer.solo import is_at_rest, next_move, status, thinkers
from tests.support.processes import wait_until

_ROOMS = 20
# Several times faster than people play.
_SECONDS_PER_MOVE = 5
_TABLES = {language: table.load(language) for language in table.LANGUAGES}
_clue_numbers = count(1000)


class _Person:
    """Plays with three computers, over a bare connection so that the client adds little."""

    def __init__(self, service, language="en"):
        self._service, self._language = service, language
        self._headers = service.player().headers | {"Content-Type": "application/json"}
        self._connection = HTTPConnection("127.0.0.1", service.port, timeout=120)
        seats = [{"team": team, "level": "hard"} for team in ("white", "black", "black")]
        body = {"team": "white", "computers": seats, "start": True, "language": language}
        self._path = ""
        self._path = "/" + json.loads(self.send("POST", "", body))["id"]

    def send(self, method, path="", body=None):
        url = f"/api/v1/rooms{self._path}{path}"
        self._connection.request(method, url, body and json.dumps(body).encode(), self._headers)
        reply = self._connection.getresponse()
        assert reply.status < 300, reply.read()
        return reply.read()

    def move(self, view):
        if view["phase"] == "finished":
            self.send("POST", "/rematch")
            return self.send("POST", "/start")
        return self.send("POST", *next_move(view, self._clues(view["you"])))

    def move_if_awaited(self):
        view = json.loads(self.send("GET"))
        return is_at_rest(view) and self.move(view)

    @contextmanager
    def views(self):
        with closing(HTTPConnection("127.0.0.1", self._service.port, timeout=120)) as stream:
            stream.request("GET", f"/api/v1/rooms{self._path}/events", headers=self._headers)
            lines = stream.getresponse()
            yield (json.loads(line[6:]) for line in lines if line.startswith(b"data: "))

    def _clues(self, you):
        """Readable, but in no table, so that each one goes through the model."""
        clues = []
        for digit in you["code"] or ():
            phrases = (
                entry.phrase for entry in _TABLES[self._language][you["keywords"][digit - 1]]
            )
            phrase = next(p for p in phrases if not any(mentions(p, k) for k in you["keywords"]))
            clues.append(f"{phrase} {next(_clue_numbers)}")
        return clues


def _serving(**settings):
    return serving(CIPHERDAY_COMPUTER_MODEL=None, CIPHERDAY_RATE_LIMIT=10**6, **settings)


def _await_model(service):
    for language in table.LANGUAGES:
        _Person(service, language)
    wait_until(lambda: status(service) == "ready", 1800)
    for language in table.LANGUAGES:
        _time_a_game(_Person(service, language), defaultdict(list))


def _time_a_game(person, seconds):
    """A move's time runs from the request or event that made it due, to the event that shows it."""
    with person.views() as views:
        view = next(view for view in views if is_at_rest(view))
        while view["phase"] != "finished":
            began = perf_counter()
            person.send("GET")
            seconds["plain"].append(perf_counter() - began)
            began = perf_counter()
            view = json.loads(person.move(view))
            for shown in views:
                if shown != view:
                    action = "clues" if view["phase"] == "clues" else "guess"
                    seconds[action].append(perf_counter() - began)
                    view, began = shown, perf_counter()
                if is_at_rest(shown):
                    break


def time_to_move(games=100):
    seconds = defaultdict(list)
    with _serving() as service:
        _await_model(service)
        for _ in range(games):
            _time_a_game(_Person(service), seconds)
    plain, moves = median(seconds["plain"]), seconds["clues"] + seconds["guess"]
    return {
        "a move against a plain request, median": median(moves) / plain,
        "three clues, median": median(seconds["clues"]) / plain,
        "a guess, median": median(seconds["guess"]) / plain,
        "a move, p95": quantiles(moves, n=20)[-1] / plain,
        "the plain request, ms": 1000 * plain,
    }


@contextmanager
def _playing(people, moved):
    """Each tries a move every `_SECONDS_PER_MOVE`. `moved` gets False if computers held it up."""
    done = threading.Event()

    def play():
        due = perf_counter()
        while not done.wait(max(0, due - perf_counter())):
            moved.append(bool(next(people).move_if_awaited()))
            due += _SECONDS_PER_MOVE / _ROOMS

    with ThreadPoolExecutor(1) as background:
        playing = background.submit(play)
        try:
            yield
        finally:
            done.set()
        playing.result()


def _seat_people(service):
    people = [_Person(service, table.LANGUAGES[number % 2]) for number in range(_ROOMS)]
    for person in people:
        wait_until(lambda person=person: is_at_rest(json.loads(person.send("GET"))), 120)
    return cycle(people)


def guess_rate_with_rooms(rounds=ROUNDS):
    with _serving() as service:
        _await_model(service)
        guessing, people, moved = Guessing(service), _seat_people(service), []

        def with_rooms():
            with _playing(people, moved):
                return guessing.guesses()

        pairs = alternate(guessing.guesses, with_rooms, rounds)
    return {
        f"guess rate while {_ROOMS} rooms play, against none": ratio(pairs),
        "share of the people's turns for which the computers were ready": sum(moved) / len(moved),
    }


def _resident_mb(service):
    processes = [psutil.Process(service.process.pid), *service.workers(), *thinkers(service)]
    return sum(process.memory_info().rss for process in processes) / 1e6


def _peak_mb(service, work):
    with ThreadPoolExecutor(1) as background:
        working, peak = background.submit(work), 0
        while wait([working], 0.25).not_done:
            peak = max(peak, _resident_mb(service))
        working.result()
    return max(peak, _resident_mb(service))


def _in_play(service):
    _await_model(service)
    guessing = Guessing(service)
    with _playing(_seat_people(service), []):
        for _ in range(5):
            guessing.guesses()


def memory():
    figures = {}
    with _serving(CIPHERDAY_COMPUTER_PLAYERS="false") as off, _serving() as on:
        sizes = [_peak_mb(service, Guessing(service).guesses) for service in (off, on)]
        figures["extra MB until a computer is seated"] = sizes[1] - sizes[0]
    with tempfile.TemporaryDirectory() as cache:
        for start in ("first", "later"):
            with _serving(XDG_CACHE_HOME=cache) as service:
                began = perf_counter()
                peak = _peak_mb(service, partial(_await_model, service))
                figures[f"{start} start: seconds until ready"] = perf_counter() - began
                figures[f"{start} start: peak resident MB while loading"] = peak
                in_play = _peak_mb(service, partial(_in_play, service))
                figures[f"{start} start: peak resident MB in play"] = in_play
    return figures
