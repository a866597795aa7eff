"""Computers in a running service: their moves, their limits and their faults."""

import sys
import threading

import pytest

from cipherday import limits
from cipherday.computer import player as computer
from cipherday.computer import table
from cipherday.rules import teams
from cipherday.usecases import scheduling
from cipherday.usecases.rooms.computers import lexicons
from tests.computer.solo import Solo
from tests.support.client import refused
from tests.support.processes import free_port, wait_until
from tests.support.service import Service


def stored(service, solo):
    """Straight from Redis, since a read through the API would itself wake the computers."""
    return service.redis.client.hgetall(f"cd:room:{{{solo.id}}}")


def moves_key(person):
    return f"cd:rate:computer-moves:{{{person.id}}}"


class Hold:
    """Stops the next call of a function until `release`."""

    def __init__(self, monkeypatch, module, name):
        self.is_held, self._is_released = threading.Event(), threading.Event()
        function = getattr(module, name)

        def held(*arguments):
            monkeypatch.setattr(module, name, function)
            self._thread = threading.current_thread()
            self.is_held.set()
            assert self._is_released.wait(60)
            return function(*arguments)

        monkeypatch.setattr(module, name, held)

    def release(self):
        """Returns once the driver that was held has nothing left to do."""
        self._is_released.set()
        self._thread.join(60)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_one_person_plays_a_game_to_its_end(player, language):
    view = Solo(player, language=language).play_out()
    assert view["result"]
    assert view["rounds"][0]["black"]["encryptor"]["is_computer"]
    assert all(view["rounds"][0]["black"]["clues"])


def test_computers_alone_finish_with_nobody_reading(live, player):
    solo = Solo(player, team=None)
    wait_until(lambda: b'"phase":"finished"' in stored(live, solo)[b"value"])


def test_a_computer_only_suggests_to_a_person_and_then_rests(live, player):
    solo = Solo(player)
    while not (view := solo.await_turn())["suggestions"]["guess"]:
        solo.move(view)
    assert view["drafts"]["guess"] is None
    assert view["sent"]["guess"] is None
    draft = {"round": view["round"], "target": "black", "code": [None, None, None]}
    player.put(f"{solo.path}/drafts/guess", draft)
    assert solo.view()["drafts"]["guess"] is None
    assert teams.computer_tasks(live.services.rooms.get(solo.id)) == []


def test_a_computer_takes_over_a_seat_in_mid_game(live):
    host, leaver = live.player(), live.player()
    seats = [{"team": "black"}] * 2
    path = f"/rooms/{host.post('/rooms', {'team': 'white', 'computers': seats})['id']}"
    leaver.put(f"{path}/seat", {"team": "white"})
    host.post(f"{path}/start")
    host.post(f"{path}/clues", {"round": 1, "clues": ["x1", "x2", "x3"]})
    leaver.delete(f"{path}/seat")
    host.post(f"{path}/computers", {"team": "white"})
    wait_until(lambda: host.get(path)["round"] == 2)


def test_over_the_limit_a_game_goes_on_and_the_next_is_refused(live, player):
    solo = Solo(player)
    solo.await_turn()
    live.redis.client.set(moves_key(player), limits.COMPUTER_MOVES.allowed, ex=60)
    assert solo.play_out()["result"]
    assert int(live.redis.client.get(moves_key(player))) > limits.COMPUTER_MOVES.allowed
    player.post(f"{solo.path}/rematch")
    for start in (lambda: Solo(player), lambda: player.post(f"{solo.path}/start")):
        with refused(429, "rate_limited") as caught:
            start()
        assert 0 < int(caught[0].headers["Retry-After"]) <= 60
    assert player.post("/rooms")["phase"] == "lobby"
    live.redis.client.delete(moves_key(player))
    assert player.post(f"{solo.path}/start")["phase"] == "clues"


def test_a_worker_with_its_fill_of_rooms_refuses_a_new_game(launch, monkeypatch):
    person, hold = launch().player(), Hold(monkeypatch, computer, "decide")
    monkeypatch.setattr(limits, "COMPUTER_ROOMS_PER_WORKER", 1)
    Solo(person)
    assert hold.is_held.wait(60)
    with refused(503, "too_busy") as caught:
        Solo(person)
    assert caught[0].headers["Retry-After"]
    hold.release()
    assert Solo(person).await_turn()["phase"] == "clues"


def test_switched_off_they_take_no_seat_but_finish_their_games(launch):
    on = launch()
    off = launch(beside=on, CIPHERDAY_COMPUTER_PLAYERS="false")
    states = [service.client().get("/service")["computer_players"] for service in (on, off)]
    assert states == ["ready", "off"]
    solo = Solo(on.player())
    solo.await_turn()
    solo.person = solo.person.on(off)
    assert solo.play_out()["result"]
    with refused(409, "computers_off"):
        Solo(solo.person)


def test_a_language_loads_in_the_lobby_and_holds_up_no_other(player, monkeypatch):
    monkeypatch.setattr(lexicons, "loaded", {"en": (english := lexicons.get("en"))})
    hold = Hold(monkeypatch, table, "load")
    player.post("/rooms", {"language": "fr", "computers": [{"team": "black"}]})
    assert hold.is_held.wait(60)
    assert Solo(player).await_turn()["phase"] == "clues"
    hold.release()
    assert lexicons.loaded["en"] is english
    assert "fr" in lexicons.loaded


def test_loading_and_thinking_pause_for_other_requests(player, monkeypatch):
    pauses = []
    monkeypatch.setattr(scheduling, "pause", lambda: pauses.append(None))
    monkeypatch.setattr(lexicons, "loaded", {})
    phrases = table.phrases_of(lexicons.get("en").table)
    assert len(pauses) > len(phrases)
    pauses.clear()
    Solo(player).await_turn()
    assert len(pauses) > 3


def test_another_instance_takes_over_a_stuck_move_and_it_is_made_once(launch, monkeypatch):
    one = launch()
    two = launch(beside=one)
    hold = Hold(monkeypatch, computer, "decide")
    solo = Solo(one.player(), team=None)
    assert hold.is_held.wait(60)
    solo.person = solo.person.on(two)
    assert solo.await_turn()["result"]
    before = stored(one, solo)
    hold.release()
    assert stored(one, solo) == before


@pytest.mark.gunicorn
def test_games_on_a_cluster_through_two_instances(launch, cluster):
    settings = {"CIPHERDAY_REDIS_CLUSTER": "true", "WEB_CONCURRENCY": 1}
    one = launch(redis=cluster[0], **settings)
    two = launch(beside=one, redis=cluster[1], **settings)
    solo = Solo(one.player())
    solo.person = solo.person.on(two)
    assert solo.play_out()["result"]


@pytest.mark.slow
def test_they_play_under_a_plain_wsgi_server(live, running, tmp_path):
    port = free_port()
    options = f"--threads 4 -b 127.0.0.1:{port} --no-control-socket cipherday.app:create_app()"
    command = [sys.executable, "-m", "gunicorn", "--graceful-timeout=0", *options.split()]
    service = running(Service(tmp_path, redis=live.redis, command=command, port=port))
    assert Solo(service.player()).play_out()["result"]
