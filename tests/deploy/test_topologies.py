"""The service as operators run it: the Procfile, TLS to Redis, nginx, and Redis Cluster."""

import pytest

from tests.support.client import misses, refused
from tests.support.commands import Operator
from tests.support.processes import free_port, require_program
from tests.support.redis_server import RedisServer
from tests.support.service import PROCFILE_COMMAND, Service
from tests.support.table import Table


def assert_moves_reach_a_stream(player):
    room_id = player.post("/rooms")["id"]
    with player.follow(room_id) as rooms:
        assert next(rooms)["you"]["team"] is None
        for team in ("white", "black"):
            player.put(f"/rooms/{room_id}/seat", {"team": team})
            assert next(rooms)["you"]["team"] == team


@pytest.mark.gunicorn
def test_the_procfile_runs_on_port_against_redis_url(running, live, tmp_path):
    service = running(Service(tmp_path, redis=live.redis, command=PROCFILE_COMMAND))
    player = service.player()
    game = player.start()
    assert player.guess(game, service.daily_code(game["date"]))["result"] == "won"
    assert live.redis.client.exists(f"cd:player:{{{player.id}}}")
    assert not (tmp_path / "data").exists()


@pytest.mark.gunicorn
class TestTlsToRedis:
    @pytest.fixture
    def url(self, running, tmp_path, self_signed):
        require_program("redis-server")
        port, (certificate, key) = free_port(), self_signed
        options = ["--tls-port", port, "--tls-auth-clients", "no"]
        running(
            RedisServer(tmp_path, *options, "--tls-cert-file", certificate, "--tls-key-file", key)
        )
        return f"rediss://127.0.0.1:{port}"

    def test_it_is_verified_by_default(self, launch, url):
        service = launch(REDIS_URL=url)
        with refused(503, "store_unavailable"):
            service.player()
        assert "CIPHERDAY_REDIS_TLS_VERIFY=false" in service.log()

    def test_a_trusted_certificate(self, launch, url, self_signed):
        service = launch(REDIS_URL=url, CIPHERDAY_REDIS_CA_FILE=self_signed[0])
        assert_moves_reach_a_stream(service.player())

    @pytest.mark.slow
    def test_backup_and_restore(self, live, player, url, self_signed):
        secure = Operator(REDIS_URL=url, CIPHERDAY_REDIS_CA_FILE=self_signed[0])
        secure.run("restore", "-", input=Operator(live).attempt("backup", "-")[1])
        assert "(1 player," in secure.attempt("backup", "-")[2]

    def test_the_opt_out(self, launch, url):
        service = launch(REDIS_URL=url, CIPHERDAY_REDIS_TLS_VERIFY="false")
        assert_moves_reach_a_stream(service.player())


def move_slot(key, nodes):
    slot = nodes[0].client.execute_command("CLUSTER", "KEYSLOT", key)
    source = next(n for n in nodes if n.client.execute_command("CLUSTER", "COUNTKEYSINSLOT", slot))
    target = next(node for node in nodes if node is not source)
    source_id, target_id = (n.client.execute_command("CLUSTER", "MYID") for n in (source, target))
    target.client.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
    source.client.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
    keys = source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 100)
    source.client.migrate("127.0.0.1", target.port, keys, 0, 5000)
    for node in (target, *nodes):
        node.client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", target_id)


@pytest.mark.gunicorn
def test_both_games_on_a_three_node_cluster_through_two_instances(launch, cluster):
    one = launch(redis=cluster[0], CIPHERDAY_REDIS_CLUSTER="true")
    two = launch(beside=one, redis=cluster[1], CIPHERDAY_REDIS_CLUSTER="true")
    secret = one.daily_code("2027-03-01")
    players = [(one, two)[number % 2].player() for number in range(30)]
    group = f"/groups/{players[0].post('/groups', {'name': 'G'})['id']}"
    for player in players:
        player.on(two).put(f"{group}/membership")
        game = player.on(one).guess(player.start(), misses(secret)[0])
        player.on(two).guess(game, secret)
    assert len(players[0].get(f"{group}/leaderboard")["entries"]) == 30
    assert players[0].get("/puzzle/results", date="2027-03-01")["won"] == 30
    assert all(node.client.keys("cd:player:*") for node in cluster)

    moved = two.player(transfer_code=player.on(one).post("/me/transfer-code")["transfer_code"])
    assert len(moved.get(f"/games/{game['id']}/analysis")["rows"]) == 2
    move_slot(f"cd:player:{{{player.id}}}", cluster)
    assert moved.get("/me/stats")["won"] == 1

    table = Table(players[:2], players[2:4]).start()
    with table.host.on(one).follow(table.id) as here, players[3].on(two).follow(table.id) as there:
        table.play_round(misses=["black"])
        table.play_round(misses=["black"])
        for rooms in (here, there):
            assert next(room["result"] for room in rooms if room["result"])["winner"] == "white"

    moved.delete("/me")
    assert players[0].get(group)["member_count"] == 29


@pytest.mark.slow
def test_a_cluster_is_found_through_any_of_the_nodes_named(launch, cluster):
    nodes = f"redis://127.0.0.1:{free_port()}, {cluster[2].url}"
    service = launch(redis=cluster[0], REDIS_URL=nodes, CIPHERDAY_REDIS_CLUSTER="true")
    assert service.player().start()["status"] == "playing"
