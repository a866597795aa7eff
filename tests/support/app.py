"""The application in the test's own process, behind Flask's test client."""

import io
import logging

import httpx

from cipherday.app import create_app
from cipherday.logs import JsonFormatter
from cipherday.settings import load_settings
from tests.support.client import connection_pool
from tests.support.service import Instance


class App(Instance):
    """Takes the same settings as a `Service`, and needs no port."""

    url = "http://localhost"

    def start(self):
        self._log = logging.StreamHandler(io.StringIO())
        self._log.setFormatter(JsonFormatter())
        logging.getLogger("cipherday").addHandler(self._log)
        environment = {name: str(value) for name, value in self.settings.items() if value}
        self.flask = create_app(load_settings(environment), self.clock)
        self.services = self.flask.extensions["services"]
        self.http = self.http_from("127.0.0.1")
        return self

    def stop(self):
        self.services.store.connection.close()
        logging.getLogger("cipherday").removeHandler(self._log)

    def http_from(self, peer):
        """An HTTP client whose requests seem to arrive from this address."""
        return connection_pool(self.url, transport=_FlaskTransport(self.flask, peer))

    def log(self):
        """What every application in this process has logged since this one started."""
        return self._log.stream.getvalue()


class _FlaskTransport(httpx.BaseTransport):
    """Lets one `Client` and one contract check serve both Flask's test client and a socket."""

    def __init__(self, flask, peer):
        self._flask, self._peer = flask, peer

    def handle_request(self, request):
        reply = self._flask.test_client(use_cookies=False).open(
            request.url.raw_path.decode().partition("?")[0],
            base_url=f"{request.url.scheme}://{request.url.netloc.decode()}",
            query_string=request.url.query.decode(),
            method=request.method,
            headers=[(k.decode(), v.decode("latin-1")) for k, v in request.headers.raw],
            data=request.read(),
            environ_base={"REMOTE_ADDR": self._peer},
        )
        return httpx.Response(reply.status_code, headers=[*reply.headers], stream=_Body(reply))


class _Body(httpx.SyncByteStream):
    def __init__(self, reply):
        self._reply = reply

    def __iter__(self):
        return self._reply.iter_encoded()

    def close(self):
        self._reply.close()
