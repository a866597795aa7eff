"""Commands on the embedded store, whether or not the service is running."""

import os
import subprocess
import sys

import pytest

from cipherday.store.backend.embedded import EmbeddedStore
from cipherday.store.backend.server_programs import EmbeddedStoreError
from tests.support.commands import Operator
from tests.support.processes import wait_until

pytestmark = pytest.mark.gunicorn


def is_running(folder):
    return (folder / "redis.sock").exists()


def test_the_command_that_serves_imports_nothing_that_gevent_must_patch():
    script = "import sys, cipherday.cli, cipherday.server.master; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "gunicorn" in loaded
    assert {"redis", "flask", "numpy", "prometheus_client"}.isdisjoint(loaded)


def test_a_missing_store_is_not_made_just_to_be_backed_up(tmp_path):
    operator = Operator(CIPHERDAY_DATA_DIR=tmp_path / "mistyped")
    assert "no embedded store" in operator.refused("backup", tmp_path / "file")
    assert "for serving" in operator.refused("--require-redis-url", "backup", tmp_path / "file")
    assert list(tmp_path.iterdir()) == []


def test_another_users_store_is_left_alone(tmp_path, monkeypatch):
    (tmp_path / "redis.lock").touch()
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(EmbeddedStoreError, match="as that user"):
        EmbeddedStore(tmp_path).attach()
    assert [file.name for file in tmp_path.iterdir()] == ["redis.lock"]


def test_the_last_to_leave_stops_the_server(tmp_path, request):
    service, first, second = stores = [EmbeddedStore(tmp_path) for _ in range(3)]
    for store in stores:
        request.addfinalizer(store.stop)
    first.attach()
    service.start()
    first.stop()
    assert is_running(tmp_path)
    second.attach()
    service.stop()
    assert is_running(tmp_path)
    second.stop()
    assert not is_running(tmp_path)


@pytest.mark.slow
def test_commands_work_before_during_and_after_the_service(launch, live):
    service = launch(beside=live, REDIS_URL=None, WEB_CONCURRENCY=1)
    folder, operator = service.settings["CIPHERDAY_DATA_DIR"], Operator(service)
    player = service.player(name="Ada")
    operator.run("player", "rename", player.id, "Bo")
    assert player.get("/me")["name"] == "Bo"
    assert "died" not in service.log()

    service.stop()
    operator.run("player", "rename", player.id, "Cy")
    assert not is_running(folder)

    # A command that is waiting for an answer neither holds up a start nor stops its server.
    with operator.start("player", "delete", player.id) as asking:
        wait_until(lambda: is_running(folder), 60)
        service.start()
        asking.communicate(b"n\n")
    assert player.get("/me")["name"] == "Cy"
    assert "died" not in service.log()
    service.stop()
    assert not is_running(folder)
