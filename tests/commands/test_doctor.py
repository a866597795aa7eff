import re
from datetime import UTC, datetime

import pytest

from tests.support.commands import Operator, documents
from tests.support.redis_server import RedisServer


def examine(operator):
    """The status, and the message for each level and subject."""
    status, output, _ = operator.attempt("doctor")
    findings = {}
    for level, subject, message in re.findall(r"^([a-z]+) +(\w+) +(.*)", output.decode(), re.M):
        findings[level, subject] = findings.get((level, subject), "") + message
    assert (status == 1) == any(level == "failure" for level, _ in findings)
    return status, findings


@pytest.fixture
def redis(running, tmp_path):
    return running(RedisServer(tmp_path / "redis"))


def test_a_sound_deployment_passes_every_check_and_is_left_as_it_was(redis):
    settings = {"CIPHERDAY_CONTACT": "a@example.org", "CIPHERDAY_METRICS_TOKEN": "token"}
    status, findings = examine(Operator(REDIS_URL=redis.url, **settings))
    subjects = ["settings", "store", "rights", "version", "persistence", "eviction", "memory"]
    assert (status, set(findings)) == (0, {("ok", each) for each in [*subjects, "secret"]})
    assert documents(redis) == {}


def test_every_wrong_setting_is_named(tmp_path):
    wrong = {"PORT": "x", "CIPHERDAY_SECRET": "hunter2", "CIPHERDAY_RATELIMIT": 5}
    _, findings = examine(Operator(CIPHERDAY_DATA_DIR=tmp_path, **wrong))
    assert re.search("PORT.*CIPHERDAY_SECRET", findings["failure", "settings"])
    assert "Did you mean CIPHERDAY_RATE_LIMIT" in findings["warning", "settings"]
    assert "hunter2" not in str(findings)


def test_each_fault_of_redis_has_its_remedy(redis):
    redis.client.config_set("appendonly", "no", "maxmemory-policy", "allkeys-lru")
    redis.client.config_set("maxmemory", int(redis.client.info("memory")["used_memory"] * 1.6))
    redis.client.execute_command("ACL SETUSER default resetchannels")
    _, findings = examine(Operator(REDIS_URL=redis.url))
    faults = {subject: text for (level, subject), text in findings.items() if level != "ok"}
    assert "PUBLISH" in findings["failure", "rights"]
    assert "appendonly" in findings["failure", "persistence"]
    assert "noeviction" in findings["failure", "eviction"]
    assert "Raise its maxmemory" in faults["memory"]


@pytest.mark.slow
def test_a_wrong_password_is_named_and_not_shown(redis):
    redis.client.config_set("requirepass", "sesame")
    _, findings = examine(Operator(REDIS_URL=redis.url.replace("//", "//:hunter2@")))
    assert re.search("password.*Check REDIS_URL", findings["failure", "store"])
    assert "hunter2" not in str(findings)


@pytest.mark.slow
@pytest.mark.parametrize("secret", ["another secret altogether", None])
def test_a_changed_or_missing_secret(live, secret):
    live.clock.set(datetime.now(UTC).isoformat())
    live.player().start()
    before = documents(live.redis)
    _, findings = examine(Operator(live, CIPHERDAY_SECRET=secret))
    assert "CIPHERDAY_SECRET as it was" in findings["warning", "secret"]
    assert documents(live.redis) == before


@pytest.mark.slow
def test_a_secret_that_is_yet_to_be_generated_has_not_changed(launch):
    service = launch(CIPHERDAY_SECRET=None, WEB_CONCURRENCY=1)
    service.player()
    # A start with players writes a document beside the dates' codes.
    launch(beside=service, CIPHERDAY_SECRET=None)
    assert len(documents(service.redis)) > 1
    assert ("ok", "secret") in examine(Operator(service))[1]


@pytest.mark.slow
def test_before_the_first_start_nothing_is_made(tmp_path):
    status, findings = examine(Operator(CIPHERDAY_DATA_DIR=tmp_path / "data"))
    assert status == 0
    assert "REDIS_URL is not set" in findings["warning", "store"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_every_primary_of_a_cluster_is_examined(cluster):
    cluster[1].client.config_set("maxmemory-policy", "allkeys-lru")
    cluster[2].client.config_set("appendonly", "no")
    for node in cluster:
        node.client.config_set("save", "3600 1")
    _, findings = examine(Operator(REDIS_URL=cluster[0].url, CIPHERDAY_REDIS_CLUSTER="true"))
    assert f":{cluster[1].port}: Redis will delete" in findings["failure", "eviction"]
    assert f":{cluster[2].port}: The append-only file is off" in findings["warning", "persistence"]
