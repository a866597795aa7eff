"""40 clients at once, over two instances of two workers each."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import misses
from tests.support.service import Service
from tests.support.table import Table, fresh_clues, other_than

pytestmark = [pytest.mark.gunicorn, pytest.mark.slow]

CLIENTS = 40


@pytest.fixture(scope="module")
def second(shared_service):
    service = Service(shared_service.folder, redis=shared_service.redis, clock=shared_service.clock)
    yield service.start()
    service.stop()


@pytest.fixture
def race(live, second):
    """Sends each (player, method, path, body, key) at the same moment; counts the statuses."""

    def run(requests):
        gate = threading.Barrier(len(requests))

        def send(number, player, method, path, body=None, key=None):
            client = player.on((live, second)[number // 2 % 2])
            gate.wait()
            return client.send(method, path, body, key=key).status_code

        with ThreadPoolExecutor(len(requests)) as pool:
            sent = [pool.submit(send, number, *request) for number, request in enumerate(requests)]
        return Counter(future.result() for future in sent)

    return run


def test_different_guesses_fill_six_rows_and_lose_once(live, player, race):
    game = player.start()
    path = f"/games/{game['id']}/guesses"
    guesses = misses(live.daily_code(game["date"]), CLIENTS)
    assert race([(player, "POST", path, {"guess": guess}) for guess in guesses]) == {
        200: 6,
        409: 34,
    }
    assert len(player.reread(game)["guesses"]) == 6
    assert player.get("/me/stats")["played"] == 1
    assert player.get("/puzzle/results", date=game["date"])["played"] == 1


@pytest.mark.parametrize(("key", "statuses"), [(None, {200: 1, 409: 39}), ("k", {200: 40})])
def test_the_same_guess_uses_one_try(player, race, key, statuses):
    game = player.challenge("75370")
    request = (player, "POST", f"/games/{game['id']}/guesses", {"guess": "01234"}, key)
    assert race([request] * CLIENTS) == statuses
    assert player.reread(game)["tries_left"] == 5


def test_jokers_stop_at_five(player, race):
    game = player.start()
    assert race([(player, "POST", f"/games/{game['id']}/jokers")] * CLIENTS) == {200: 5, 409: 35}
    assert sorted(joker["position"] for joker in player.reread(game)["jokers"]) == [0, 1, 2, 3, 4]


def test_the_daily_game_is_made_once(player, race):
    assert race([(player, "POST", "/games")] * CLIENTS) == {201: 1, 200: 39}


def test_a_transfer_code_works_once(live, player, race):
    body = {"transfer_code": player.post("/me/transfer-code")["transfer_code"]}
    statuses = race([(live.client(), "POST", "/sessions", body)] * CLIENTS)
    assert statuses[201] == 1
    assert set(statuses) <= {201, 422, 429}


def test_a_team_seats_four(live, player, race):
    path = f"/rooms/{player.post('/rooms')['id']}"
    requests = [(live.player(), "PUT", f"{path}/seat", {"team": "black"}) for _ in range(CLIENTS)]
    assert race(requests) == {200: 4, 409: 36}
    assert len(player.get(path)["teams"]["black"]["players"]) == 4


def test_everyone_who_joins_a_group_is_in_it(live, player, race):
    path = f"/groups/{player.post('/groups', {'name': 'G'})['id']}"
    assert race([(live.player(), "PUT", f"{path}/membership") for _ in range(CLIENTS)]) == {200: 40}
    assert player.get(path)["member_count"] == 41


def test_joining_while_leaving_ends_in_or_out_everywhere(live, player, race):
    group = f"/groups/{player.post('/groups', {'name': 'G'})['id']}"
    rival, membership = live.player(), f"{group}/membership"
    for _ in range(60):
        rival.put(membership)
        both = [(rival, "DELETE", membership), (rival, "PUT", membership)]
        assert race(both * 2) == {200: 2, 204: 2}
        assert rival.get(group)["is_member"] == bool(rival.get("/groups")["groups"])


def test_a_result_that_races_with_its_players_deletion_is_not_kept(live, player, race):
    challenge = player.post("/challenges", {"code": "75370"})["id"]
    for _ in range(15):
        leaver = live.player()
        guesses = f"/games/{leaver.start(mode='challenge', challenge=challenge)['id']}/guesses"
        assert race([(leaver, "DELETE", "/me"), (leaver, "POST", guesses, {"guess": "75370"})])[204]
    assert player.get("/challenges")["challenges"][0]["result_count"] == 0


def test_deletion_leaves_no_trace_whatever_races_with_it(live, player, race):
    room = f"/rooms/{player.post('/rooms')['id']}"
    group = f"/groups/{player.post('/groups', {'name': 'G'})['id']}"
    rivals = [
        ("PUT", f"{room}/membership"),
        ("PUT", f"{group}/membership"),
        ("POST", "/rooms"),
        ("POST", "/groups", {"name": "G"}),
        ("POST", "/challenges", {"code": "75370"}),
        ("DELETE", "/sessions/current"),
    ]
    for rival in rivals * 8:
        leaver = live.player()
        twin = live.player(transfer_code=leaver.post("/me/transfer-code")["transfer_code"])
        assert race([(leaver, "DELETE", "/me"), (twin, *rival)])[204] >= 1

    assert (len(player.get(room)["spectators"]), player.get(group)["member_count"]) == (1, 1)
    redis = live.redis.client
    hashes = list(redis.scan_iter(_type="hash"))
    kept = [key for key in hashes if redis.hexists(key, "value") or b":player:" in key]
    kinds = [key.split(b":")[1] for key in kept]
    assert [kinds.count(kind) for kind in (b"player", b"room", b"group", b"challenge")] == [
        1,
        1,
        1,
        0,
    ]


def test_both_teams_moves_land_and_each_token_is_given_once(live, race):
    table = Table.of(live).start()
    table.play_round()
    clues = [
        (table.encryptor(team), "POST", f"{table.path}/clues", {"round": 2, "clues": fresh_clues()})
        for team in table.teams
    ]
    assert race(clues * 20) == {200: 2, 409: 38}

    code = table.code("white")
    guesses = [
        (
            table.guesser(team),
            "POST",
            f"{table.path}/guesses",
            {"round": 2, "target": "white", "code": guess},
        )
        for team, guess in (("white", other_than(code)), ("black", code))
    ]
    assert race(guesses * 20) == {200: 2, 409: 38}
    white, black = table.view()["teams"].values()
    assert (white["miscommunications"], black["interceptions"]) == (1, 1)


def test_two_instances_fit_in_20_redis_connections(live, second, player, race):
    # Earlier tests may have left connections of their own. Workers open theirs again.
    live.redis.client.client_kill_filter(_type="normal", skipme=True)
    room_id = player.post("/rooms")["id"]
    for service in (live, second) * 10:
        with live.player().on(service).follow(room_id) as rooms:
            next(rooms)
    assert race([(player, "GET", "/me")] * CLIENTS) == {200: 40}
    # Two for each worker, and the test's own.
    assert live.redis.client.info("clients")["connected_clients"] <= 4 * 2 + 1


def test_one_analysis_asked_for_by_many_at_once_is_computed_once_in_a_worker(live, player, race):
    game = player.guess(player.challenge("75370"), *misses("75370", 5), "75370")
    # Each computation counts against the coach's limit, which is lower than this.
    assert race([(player, "GET", f"/games/{game['id']}/analysis")] * CLIENTS) == {200: 40}
    redis = live.redis.client
    assert 1 <= int(redis.get(*redis.keys("cd:rate:analyses:*"))) <= 4


def test_a_renaming_that_races_with_entering_a_room_is_not_missed(live, race):
    host, players = live.player(), [live.player(name="Old") for _ in range(CLIENTS // 2)]
    paths = [f"/rooms/{host.post('/rooms')['id']}" for _ in players]
    requests = []
    for player, path in zip(players, paths, strict=True):
        requests += [
            (player, "PUT", f"{path}/membership"),
            (player, "PATCH", "/me", {"name": "New"}),
        ]
    assert race(requests) == {200: CLIENTS}
    assert {host.get(path)["spectators"][1]["name"] for path in paths} == {"New"}
