"""The operator's commands, run as an operator would."""

import subprocess

from tests.support.processes import clean_environment
from tests.support.service import COMMAND


class Operator:
    """Has the settings of a service, which need not be running, and any others given."""

    def __init__(self, service=None, **settings):
        self.settings = (service.settings if service else {}) | settings
        # Never the developer's own store.
        assert self.settings.get("REDIS_URL") or self.settings.get("CIPHERDAY_DATA_DIR")

    def start(self, *words, **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command, environment = [COMMAND, *map(str, words)], clean_environment(**self.settings)
        return subprocess.Popen(command, env=environment, **(pipes | streams))

    def attempt(self, *words, input=b""):
        """The status, standard output as bytes, and standard error."""
        with self.start(*words) as process:
            output, errors = process.communicate(input)
        assert b"Traceback" not in errors, errors.decode()
        return process.returncode, output, errors.decode()

    def run(self, *words, **options):
        """What a command that must succeed printed."""
        status, output, errors = self.attempt(*words, **options)
        assert status == 0, errors + output.decode()
        return output.decode()

    def refused(self, *words, **options):
        """The error of a command that must fail."""
        status, _, errors = self.attempt(*words, **options)
        assert status != 0
        return errors


def documents(*servers):
    """Every hash that these servers hold."""
    return {
        key.decode(): server.client.hgetall(key)
        for server in servers
        for key in server.client.scan_iter(_type="hash", count=1000)
    }
