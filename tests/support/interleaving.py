"""Races made certain: something else happens between two of a request's calls to Redis."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

from cipherday.store.backend.connection import Connection


class Interleaver:
    """For an application in process: `for step in it.steps(): with it(step, other): ...`."""

    def __init__(self, monkeypatch):
        self._monkeypatch, self._was_reached = monkeypatch, True

    def steps(self):
        """1, 2, 3 and so on, until the request has made fewer calls than that."""
        self._was_reached = True
        for step in count(1):
            if not self._was_reached:
                assert step > 3
                return
            yield step

    @contextmanager
    def __call__(self, step, other):
        """Run `other` to its end after that many calls, or else after the block."""
        run, calls, ours = Connection.run, count(1), threading.current_thread()
        self._was_reached = False

        def run_then_interleave(connection, call):
            reply = run(connection, call)
            if threading.current_thread() is ours and next(calls) == step:
                self._was_reached = True
                with ThreadPoolExecutor(1) as pool:
                    pool.submit(other).result()
            return reply

        with self._monkeypatch.context() as patch:
            patch.setattr(Connection, "run", run_then_interleave)
            yield
        if not self._was_reached:
            other()
