"""Computers in a running service: their moves, their process and its faults."""

import signal
import sys
import time

import psutil
import pytest

from cipherday import limits
from cipherday.computer import model_files
from cipherday.settings import DEFAULT_COMPUTER_MODEL
from tests.computer import games
from tests.computer.solo import Solo, status, thinkers
from tests.support.processes import free_port, wait_until
from tests.support.service import Service

pytestmark = pytest.mark.gunicorn


def stored(service, solo):
    """Straight from Redis, since a read through the API would itself wake the computers."""
    return service.redis.client.hgetall(f"cd:room:{{{solo.id}}}")


def moves_asked(service, person):
    return int(service.redis.client.get(f"cd:rate:computer-moves:{{{person.id}}}") or 0)


def stalled(service, solo):
    """Leaves a computer's move owed, and the thinking process frozen in the middle of it."""
    view = solo.await_turn()
    [thinker] = thinkers(service)
    asked = moves_asked(service, solo.person)
    thinker.suspend()
    assert solo.move(view)["phase"] == "white_code"
    wait_until(lambda: moves_asked(service, solo.person) > asked)
    return thinker


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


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
    before = stored(live, solo), moves_asked(live, player)
    assert solo.view()["drafts"]["guess"] is None
    # Longer than a worker that has read the room stands by.
    time.sleep(1.5)
    assert (stored(live, solo), moves_asked(live, player)) == before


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


def test_computers_wait_while_their_host_is_over_the_limit(live, player):
    key = f"cd:rate:computer-moves:{{{player.id}}}"
    live.redis.client.set(key, limits.COMPUTER_MOVES.allowed, ex=60)
    solo = Solo(player, team=None)
    wait_until(lambda: moves_asked(live, player) > limits.COMPUTER_MOVES.allowed)
    assert len(solo.view()["waiting_for"]) == 2
    live.redis.client.delete(key)
    assert solo.await_turn()["phase"] == "finished"


def test_one_process_starts_with_the_first_seat_and_ends_with_the_service(launch):
    service = launch()
    hosts = [service.player() for _ in range(4)]
    rooms = [host.post("/rooms", {})["id"] for host in hosts]
    assert (status(service), thinkers(service)) == ("standby", [])
    for host, room in zip(hosts, rooms, strict=True):
        host.post(f"/rooms/{room}/computers", {"team": "white"}, headers={"Connection": "close"})
    wait_until(lambda: "go by letters" in service.log())
    [thinker] = thinkers(service)
    assert status(service) == "basic"
    assert thinker.nice() > service.workers()[0].nice()
    assert not {"REDIS_URL", "CIPHERDAY_SECRET"} & thinker.environ().keys()
    service.stop()
    wait_until(lambda: has_ended(thinker))


def test_they_can_be_switched_off(launch):
    assert status(launch(CIPHERDAY_COMPUTER_PLAYERS="false")) == "off"


def test_requests_are_served_during_a_move_and_a_killed_thinker_is_replaced(live, player):
    solo = Solo(player)
    thinker = stalled(live, solo)
    try:
        assert solo.view()["phase"] == "white_code"
    finally:
        thinker.kill()
    wait_until(lambda: b'"revealed":true' in stored(live, solo)[b"value"])


@pytest.mark.parametrize("model", ["empty folder", "no hub"])
def test_without_its_model_it_says_why_and_plays_on(launch, tmp_path, model):
    source, cause = {
        "empty folder": (tmp_path, "Cannot load a model from"),
        "no hub": ("nobody/nothing", "Cannot download nobody/nothing"),
    }[model]
    service = launch(CIPHERDAY_COMPUTER_MODEL=source, HF_HUB_OFFLINE=1, XDG_CACHE_HOME=tmp_path)
    assert Solo(service.player()).play_out()["result"]
    wait_until(lambda: status(service) == "basic")
    assert cause in service.log()


@pytest.mark.slow
def test_it_plays_while_the_vectors_are_computed(launch, tmp_path):
    folder = model_files.locate(DEFAULT_COMPUTER_MODEL)
    service = launch(CIPHERDAY_COMPUTER_MODEL=folder, XDG_CACHE_HOME=tmp_path, HOME=tmp_path)
    assert Solo(service.player(), team=None).await_turn()["result"]
    assert status(service) == "loading"


@pytest.mark.slow
def test_with_the_model_it_reads_clues_that_are_in_no_table(launch):
    games.ready("en"), games.ready("fr")
    service = launch(CIPHERDAY_COMPUTER_MODEL=None, HF_HUB_OFFLINE=1)
    clues = {
        "physician": "works in a clinic",
        "automobile": "has a steering wheel",
        "lasagne": "an Italian meal",
        "thunderstorm": "heavy rain and lightning",
    }
    seats = [{"team": "white", "level": "hard"}, {"team": "black"}]
    person = service.player()
    person.post("/rooms", {"computers": seats})
    wait_until(lambda: status(service) == "ready", 60)
    solo = Solo(person, variant="trio", words=list(clues), computers=seats)
    you = (view := solo.await_turn())["you"]
    solo.move(view, [clues[you["keywords"][digit - 1]] for digit in you["code"]])
    assert solo.await_turn()["rounds"][0]["white"]["own_guess"] == you["code"]


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["killed workers", "killed service"])
def test_a_move_that_was_under_way_is_still_made(launch, fault):
    service = launch()
    solo = Solo(service.player())
    thinker, workers = stalled(service, solo), service.workers()
    if fault == "killed service":
        service.stop(signal.SIGKILL)
    for worker in workers:
        worker.kill()
    thinker.resume()
    if fault == "killed service":
        wait_until(lambda: has_ended(thinker))
        service.start()
    service.wait_until_serving()
    assert solo.await_turn()["round"] == 2
    assert len(thinkers(service)) == 1


@pytest.mark.slow
def test_a_stream_on_another_instance_takes_over_and_the_move_is_made_once(launch):
    one = launch()
    two = launch(beside=one)
    solo = Solo(one.player())
    solo.await_turn()
    with solo.person.on(two).follow(solo.id) as views:
        next(views)
        thinker = stalled(one, solo)
        try:
            next(view for view in views if view["round"] == 2)
            solo.person = solo.person.on(two)
            solo.await_turn()
            before = stored(one, solo)
        finally:
            thinker.resume()
    # The first instance answers in order, so by this game's end its late move has been dropped.
    Solo(one.player(), team=None).await_turn()
    assert stored(one, solo) == before


@pytest.mark.slow
def test_games_on_a_cluster_through_two_instances(launch, cluster):
    one = launch(redis=cluster[0], CIPHERDAY_REDIS_CLUSTER="true")
    two = launch(beside=one, redis=cluster[1], CIPHERDAY_REDIS_CLUSTER="true")
    for _ in range(3):
        solo = Solo(one.player())
        solo.person = solo.person.on(two)
        assert solo.play_out()["result"]


@pytest.mark.slow
def test_they_play_under_a_plain_wsgi_server(live, running, tmp_path):
    port = free_port()
    options = f"--threads 4 -b 127.0.0.1:{port} --no-control-socket cipherday.app:create_app()"
    command = [sys.executable, "-m", "gunicorn", *options.split()]
    service = running(Service(tmp_path, redis=live.redis, command=command, port=port))
    assert Solo(service.player()).play_out()["result"]
