"""A TCP proxy in front of a test's Redis that can lose a reply after Redis has acted."""

import select
import socket
import threading
from contextlib import suppress


class LossyProxy:
    def __init__(self, redis):
        self._redis = redis
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"redis://127.0.0.1:{self._listener.getsockname()[1]}"
        self._marker, self.left_to_lose = b"", 0

    def start(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def stop(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def lose_replies(self, count, *, to, after=0, then=lambda: None):
        """Hang up instead of answering commands that contain the bytes `to`, bar the first few."""
        self._marker, self.left_to_lose, self._left_to_pass, self._then = to, count, after, then

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=(client,), daemon=True).start()

    def _relay(self, client):
        server = socket.create_connection(("127.0.0.1", self._redis.port))
        is_doomed = False
        with suppress(OSError), client, server:
            while True:
                ready = select.select([client, server], [], [])[0][0]
                data = ready.recv(1 << 16)
                if ready is server and is_doomed:
                    self._then()
                    return
                if not data:
                    return
                if ready is client and self.left_to_lose and self._marker in data:
                    self._left_to_pass -= 1
                    is_doomed = self._left_to_pass < 0
                    self.left_to_lose -= is_doomed
                (server if ready is client else client).sendall(data)
