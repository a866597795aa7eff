"""A running instance of the service: gunicorn, its workers and a real Redis."""

import signal
import subprocess
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

import httpx
import psutil

from cipherday.rules.daily.days import daily_code
from tests.support.client import Client, connection_pool
from tests.support.processes import clean_environment, free_port, wait_until

ROOT = Path(__file__).parents[2]
COMMAND = str(Path(sys.executable).with_name("cipherday"))
_PROCFILE_WORDS = (ROOT / "Procfile").read_text().removeprefix("web:").split()
# As in the Procfile, but a test's server stays on loopback.
PROCFILE_COMMAND = [
    str(Path(sys.executable).with_name(_PROCFILE_WORDS[0])),
    *(word.replace("0.0.0.0", "127.0.0.1") for word in _PROCFILE_WORDS[1:]),
]
SECRET = "a secret for the tests alone"


class Instance:
    """What an instance under gunicorn and one in process have in common."""

    def __init__(self, folder, *, redis=None, clock=None, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.redis, self.clock = folder, redis, clock
        self.settings = {
            "REDIS_URL": redis and redis.url,
            "CIPHERDAY_SECRET": SECRET,
            "CIPHERDAY_METRICS_TOKEN": "letmein",
            "CIPHERDAY_DATA_DIR": folder / "data",
            **settings,
        }

    def client(self, token=None):
        return Client(self.http, token)

    def player(self, **profile):
        return self.client().sign_up(**profile)

    def metrics(self):
        return self.http.get("/metrics", headers={"Authorization": "Bearer letmein"}).text

    def daily_code(self, day):
        secret = self.settings["CIPHERDAY_SECRET"].encode()
        return daily_code(secret, date.fromisoformat(str(day)))


class Service(Instance):
    """With a clock it runs through the launcher; otherwise `command` is run as it is."""

    def __init__(self, folder, *, command=None, port=None, **options):
        self.port = port or free_port()
        super().__init__(folder, **{"PORT": self.port, **options})
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = folder / f"service-{self.port}.log"
        self.command = command or [sys.executable, "-m", "tests.support.launcher", self.clock.path]
        self.http = connection_pool(self.url)
        self.process = None

    def start(self):
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=ROOT if self.clock else self.folder,
                env=clean_environment(**self.settings),
                stdout=log,
                stderr=log,
            )
        self.wait_until_serving()
        return self

    def wait_until_serving(self):
        wait_until(self._answers, 60)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def restart(self):
        self.stop()
        self.start()

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if "-server" not in child.name()]

    def log(self):
        return self.log_file.read_text()

    def _answers(self):
        assert self.process.poll() is None, self.log()
        with suppress(httpx.TransportError):
            return self.http.get("/healthz").is_success
        return False
