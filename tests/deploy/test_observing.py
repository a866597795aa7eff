import json
import re
from collections import Counter

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.computer.solo import Solo
from tests.support.client import Refused, misses
from tests.support.processes import wait_until
from tests.support.service import ROOT
from tests.support.table import Table


def total(service, name, **labels):
    families = text_string_to_metric_families(service.metrics())
    return sum(
        sample.value
        for family in families
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )


@pytest.mark.gunicorn
def test_metrics_add_up_over_workers_living_and_dead(launch):
    service = launch()
    player = service.player()
    room_id = player.post("/rooms")["id"]

    def ask(times):
        for _ in range(times):
            service.http.get("/api/v1/puzzle", headers={"Connection": "close"})

    ask(30)
    with player.follow(room_id) as rooms:
        next(rooms)
        assert total(service, "cipherday_open_streams") == 1
        for worker in service.workers():
            worker.kill()
        service.wait_until_serving()
    ask(20)
    labels = {"route": "/api/v1/puzzle", "method": "GET"}
    assert total(service, "cipherday_requests_total", status="200", **labels) == 50
    assert total(service, "cipherday_request_seconds_count", **labels) == 50
    assert wait_until(lambda: total(service, "cipherday_open_streams") == 0)


def growth(service, action):
    """By how much the action raises each counter but that of requests."""

    def counters():
        families = text_string_to_metric_families(service.metrics())
        return Counter(
            {
                " ".join([family.name.removeprefix("cipherday_"), *labels.values()]): value
                for family in families
                if family.type == "counter" and re.match("cipherday_(?!requests)", family.name)
                for _, labels, value, *_ in family.samples
            }
        )

    before = counters()
    action()
    return counters() - before


def test_a_game_is_counted_once_however_often_it_is_asked_for(live, player):
    def play():
        for _ in range(2):
            player.guess(player.start(), live.daily_code("2027-03-01"), key="the win")
        lost = player.guess(player.challenge("75370"), *misses("75370"))
        player.post(f"/games/{lost['id']}/free-play")
        player.guess(lost, "75370")
        with pytest.raises(Refused):
            player.get("/games/none")

    assert growth(live, play) == {
        "games_started daily": 1,
        "games_started challenge": 1,
        "games_finished daily won": 1,
        "games_finished challenge lost": 1,
        "refusals game_not_found": 1,
    }


def test_rooms_and_team_games_are_counted(live):
    def play():
        table = Table.of(live).start()
        for _ in range(2):
            table.play_round(misses=["black"])
        table.host.patch("/me", {"name": "Changes a finished room"})
        for _ in range(2):
            table.host.post("/rooms", key="once")

    assert growth(live, play) == {
        "rooms_opened": 2,
        "games_started team": 1,
        "games_finished team white": 1,
    }


@pytest.mark.gunicorn
def test_computers_moves_are_counted(live, player):
    def play():
        before = total(live, "cipherday_computer_moves_total")
        Solo(player)
        wait_until(lambda: total(live, "cipherday_computer_moves_total") > before, 90)

    counted = {"rooms_opened": 1, "games_started team": 1, "computer_moves clues": 1}
    assert growth(live, play) == counted


def test_redis_is_measured_and_its_absence_too(launch):
    service = launch(WEB_CONCURRENCY=1)
    service.redis.client.config_set("maxmemory", 50_000_000)
    service.player()
    assert total(service, "cipherday_redis_up") == 1
    assert total(service, "cipherday_redis_limit_bytes") == 50_000_000
    assert 100_000 < total(service, "cipherday_redis_used_bytes") < 10_000_000
    assert total(service, "cipherday_redis_seconds_sum") > 0
    service.redis.stop()
    wait_until(lambda: "cipherday_redis_up 0" in service.metrics())


@pytest.mark.gunicorn
def test_the_manual_lists_every_metric(live):
    scraped = re.findall(r"^# TYPE (\w+)", live.metrics(), re.M)
    assert len(scraped) > 5
    manual = (ROOT / "docs/operating.md").read_text()
    assert [name for name in scraped if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(("token", "last"), [("letmein", 200), (None, 401)])
def test_metrics_need_a_token_and_are_refused_until_one_is_set(launch, token, last):
    service = launch(CIPHERDAY_METRICS_TOKEN=token)
    statuses = [
        service.http.get("/metrics", headers=httpx.Headers(headers, "latin-1")).status_code
        for headers in ({}, {"Authorization": "Bearer é"}, {"Authorization": "Bearer letmein"})
    ]
    assert statuses == [401, 401, last]


def test_logs_are_json_with_request_ids_and_no_tokens_or_codes(live):
    earlier = len(live.log())
    player = live.player(name="Night owl")
    player.guess(player.challenge("75370"), "01234", headers={"X-Request-Id": "from-the-router"})
    transfer = player.post("/me/transfer-code")["transfer_code"]
    room = player.post("/rooms")
    found = player.send("GET", f"/join-codes/{room['join_code']}")
    player.send("GET", f"/nothing/{transfer}?token={player.token}")

    entries = [json.loads(line) for line in live.log()[earlier:].splitlines()]
    by_id = {entry["request_id"]: entry for entry in entries}
    assert by_id["from-the-router"]["route"] == "/api/v1/games/<id>/guesses"
    assert by_id[found.headers["X-Request-Id"]]["status"] == 200
    logged = str([{**entry, "time": None, "request_id": None} for entry in entries])
    private = (player.id, "Night owl", "75370", "01234", transfer, room["join_code"], room["id"])
    assert [text for text in private if text in logged] == []
