"""The application as anyone who knows Flask would run and extend it."""

import subprocess
import sys

import pytest
from flask import url_for

from cipherday.app import create_app
from cipherday.settings import Settings
from tests.support.processes import clean_environment, free_port
from tests.support.service import Service


def test_flask_lists_the_routes():
    command = [sys.executable, "-m", "flask", "--app", "cipherday.app", "routes"]
    listed = subprocess.check_output(command, env=clean_environment(), text=True)
    assert "/api/v1/games/<id>/guesses" in listed


@pytest.mark.gunicorn
def test_gunicorns_stock_worker_serves_both_games(running, live, tmp_path):
    port = free_port()
    options = f"-k gevent -b 127.0.0.1:{port} --no-control-socket --graceful-timeout 1"
    command = [sys.executable, "-m", "gunicorn", *options.split(), "cipherday.app:create_app()"]
    service = running(Service(tmp_path, redis=live.redis, command=command, port=port))
    player = service.player()
    game = player.start()
    assert player.guess(game, service.daily_code(game["date"]))["result"] == "won"
    room_id = player.post("/rooms")["id"]
    with player.follow(room_id) as rooms:
        next(rooms)
        player.put(f"/rooms/{room_id}/seat", {"team": "white"})
        assert next(rooms)["you"]["team"] == "white"


def test_a_view_can_build_a_full_url_and_set_two_cookies():
    app = create_app(Settings(access_log=False))

    @app.get("/extra")
    def extra():
        response = app.make_response(url_for("extra", _external=True))
        response.set_cookie("one", "1")
        response.set_cookie("two", "2")
        return response

    reply = app.test_client().get("/extra", base_url="http://play.example.org")
    assert reply.text == "http://play.example.org/extra"
    assert len(reply.headers.getlist("Set-Cookie")) == 2


def test_a_single_process_serves_its_own_metrics():
    client = create_app(Settings(access_log=False, metrics_token="t")).test_client()
    client.get("/healthz")
    scraped = client.get("/metrics", headers={"Authorization": "Bearer t"}).text
    assert 'cipherday_requests_total{method="GET",route="/healthz",status="200"}' in scraped
    assert "cipherday_redis_up 0.0" in scraped


def test_without_redis_url_the_log_says_so(caplog):
    assert create_app(Settings(access_log=False)).test_client().get("/readyz").status_code == 503
    assert "REDIS_URL is not set" in caplog.text
