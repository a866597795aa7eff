import resource
import socket
from contextlib import ExitStack

import pytest

from cipherday import limits

pytestmark = pytest.mark.gunicorn

HALF_A_HEAD = b"GET /healthz HTTP/1.1\r\nHost: a\r\nX-Slow: "
HALF_A_BODY = (
    b"POST /api/v1/sessions HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n"
    b"Content-Length: 100\r\n\r\n{"
)


@pytest.fixture
def stall():
    with ExitStack() as held:

        def connect_and_send(service, beginning):
            connection = held.enter_context(
                socket.create_connection(("127.0.0.1", service.port), 60)
            )
            connection.sendall(beginning)
            return connection

        yield connect_and_send


def test_more_stalled_clients_than_a_worker_holds_keep_nobody_out(launch, stall):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    service = launch(WEB_CONCURRENCY=1)
    player = service.player()
    (worker,) = service.workers()
    with player.follow(player.post("/rooms")["id"]) as rooms:
        room = next(rooms)
        for number in range(limits.CONNECTIONS_PER_WORKER + 500):
            stall(service, (b"", HALF_A_HEAD, HALF_A_BODY)[number % 3])
        # Once this has been answered, every stalled connection has been accepted.
        assert stall(service, HALF_A_HEAD + b"no\r\n\r\n").recv(12) == b"HTTP/1.1 200"
        assert worker.num_fds() < limits.CONNECTIONS_PER_WORKER + 100
        player.put(f"/rooms/{room['id']}/seat", {"team": "white"})
        assert next(rooms)["you"]["team"] == "white"


@pytest.mark.slow
def test_a_stalled_client_is_hung_up_on(live, stall):
    stalled = [stall(live, beginning) for beginning in (b"", HALF_A_HEAD, HALF_A_BODY)]
    assert [connection.recv(1) for connection in stalled] == [b""] * 3
    assert live.redis.client.keys("cd:player:*") == []
