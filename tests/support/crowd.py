"""Players who keep moving through faults, retrying as the manual says, and keep count."""

import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle

import httpx

from cipherday.rules.daily.days import seeded_code
from tests.support.client import Refused
from tests.support.processes import wait_until

_MOST_GAMES = 400
_MOST_ATTEMPTS = 600


class Crowd:
    def __init__(self, instances, size=8):
        self._instances = instances
        self._players = [instances[0].player() for _ in range(size)]
        self._stop = threading.Event()
        self._futures = []
        self.moves = self.retries = 0
        self._last_replies = {}

    @contextmanager
    def playing(self):
        """On the way out, checks that the store holds what was last acknowledged."""
        with ThreadPoolExecutor(len(self._players)) as pool:
            self._futures = [pool.submit(self._play, player) for player in self._players]
            try:
                self.wait_for_moves()
                yield self
                self.wait_for_moves()
            finally:
                self._stop.set()
        for future in self._futures:
            future.result()
        for player, acknowledged in self._last_replies.items():
            kept = player.on(self._instances[0]).get("/games")["games"]
            assert kept == acknowledged[::-1][:50]

    def finished_games(self):
        """By player, those acknowledged so far."""
        return {player: list(games) for player, games in self._last_replies.items()}

    def wait_for_moves(self):
        wanted = self.moves + 50
        wait_until(lambda: self.moves >= wanted or any(future.done() for future in self._futures))

    def _play(self, player):
        """Jokers show a doubled move as an extra joker, and guesses as a 409."""
        instances = cycle(self._instances)
        finished = self._last_replies[player] = []
        while not self._stop.is_set():
            assert len(finished) < _MOST_GAMES
            seed = str(len(finished))
            game = self._move(player, instances, "/games", {"mode": "practice", "seed": seed})
            for taken in range(1, 4):
                game = self._move(player, instances, f"/games/{game['id']}/jokers")
                assert len(game["jokers"]) == taken
            guess = {"guess": seeded_code(seed)}
            finished.append(self._move(player, instances, f"/games/{game['id']}/guesses", guess))

    def _move(self, player, instances, path, body=None):
        key = str(uuid.uuid4())
        for _ in range(_MOST_ATTEMPTS):
            try:
                reply = player.on(next(instances)).post(path, body, key=key)
            except (httpx.TransportError, Refused) as failure:
                if isinstance(failure, Refused) and failure.status != 503:
                    raise
                self.retries += 1
                time.sleep(0.1)
            else:
                self.moves += 1
                time.sleep(0.02)
                return reply
        raise AssertionError(f"{path} was never answered")
