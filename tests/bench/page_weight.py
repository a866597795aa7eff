"""Weighs a first visit to the daily page.

A real Chromium with an empty profile opens `/` through a relay that counts the body of every
reply as the service sent it, so compressed where the service compresses. That takes in the page,
styles, scripts, favicon, the manifest and the icon that Chromium picks from it, the service worker
and whatever it fetches, and the API calls that sign the player up and deal the game. Headers are
not counted. The visit ends when the board is playable, the worker has stored the page for offline
use, and no request has come for a second.
"""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from tests.browser.support import PHONE, launch_chromium, wait_until_kept_offline

AIM_BYTES = 40_000
_QUIET_SECONDS = 1


def measure(base_url: str) -> int:
    """The compressed bytes of a first visit, counted as this module's docstring says."""
    with sync_playwright() as playwright, closing(launch_chromium(playwright)) as browser:
        return weigh(browser, base_url).total()


def weigh(browser: Browser, base_url: str) -> Counter[str]:
    """The bytes of a first visit, by path."""
    with _relay(base_url) as relay, closing(browser.new_context(viewport=PHONE)) as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{relay.server_port}/")
        page.wait_for_selector("#board [aria-current]")
        wait_until_kept_offline(page)
        # A headless browser leaves these alone, but one that offers to install the page does not.
        session = context.new_cdp_session(page)
        session.send("Page.getAppManifest")
        session.send("Page.getManifestIcons")
        while time.monotonic() - relay.last_request < _QUIET_SECONDS:
            page.wait_for_timeout(100)
        return relay.body_bytes


class _Relay(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, base_url: str) -> None:
        super().__init__(("127.0.0.1", 0), _Forwarder)
        self.upstream = urlsplit(base_url).netloc
        self.body_bytes: Counter[str] = Counter()
        self.last_request = time.monotonic()
        self.counting = threading.Lock()


class _Forwarder(BaseHTTPRequestHandler):
    server: _Relay
    # Under HTTP/1.0 a browser ignores ETags, and would fetch again what it only revalidates.
    protocol_version = "HTTP/1.1"

    def forward(self) -> None:
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with closing(HTTPConnection(self.server.upstream)) as upstream:
            upstream.request(self.command, self.path, sent or None, dict(self.headers))
            reply = upstream.getresponse()
            body = reply.read()
        with self.server.counting:
            self.server.body_bytes[urlsplit(self.path).path] += len(body)
            self.server.last_request = time.monotonic()
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in ("connection", "transfer-encoding"):
                self.send_header(name, value)
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PATCH = forward


@contextmanager
def _relay(base_url: str) -> Iterator[_Relay]:
    with _Relay(base_url) as relay:
        threading.Thread(target=relay.serve_forever).start()
        try:
            yield relay
        finally:
            relay.shutdown()
