"""A real Redis on a loopback port, with its append-only file on."""

import subprocess
from contextlib import suppress

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from cipherday.store.backend.server_programs import find_server
from tests.support.processes import free_port, frozen, wait_until


class RedisServer:
    def __init__(self, folder, *options):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.options = folder, options
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis("127.0.0.1", self.port, protocol=2, retry=Retry(NoBackoff(), 1))
        self.process = None

    def start(self):
        basics = ["--bind", "127.0.0.1", "--port", self.port, "--save", "", "--appendonly", "yes"]
        command = [find_server()[1], *basics, "--logfile", "redis.log", *self.options]
        self.process = subprocess.Popen(list(map(str, command)), cwd=self.folder)
        wait_until(self._answers)
        return self

    def stop(self):
        self.client.close()
        self.process.terminate()
        self.process.wait()

    def frozen(self):
        return frozen(self.process)

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        with suppress(redis.RedisError):
            return self.client.ping()
        return False
