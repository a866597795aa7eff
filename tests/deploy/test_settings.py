import subprocess

import pytest
from click.testing import CliRunner

from cipherday import cli
from cipherday.settings import VARIABLES, SettingsError, load_settings, misspelt_variables
from tests.support.processes import clean_environment
from tests.support.service import COMMAND, PROCFILE_COMMAND


@pytest.fixture
def load(monkeypatch):
    def load_with(**environment):
        for variable in VARIABLES:
            monkeypatch.delenv(variable.name, raising=False)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return load_settings()

    return load_with


def test_defaults(load):
    settings = load(CIPHERDAY_SECRET="")
    assert (settings.rate_limit, settings.signup_limit, settings.secret) == (600, 300, None)
    assert (settings.redis_tls_verify, settings.client_ip_header) == (True, None)


def test_values_are_read_as_pasted_into_a_dashboard(load):
    settings = load(REDIS_URL=' "redis://127.0.0.1:1"\n', PORT=" '80' ", CIPHERDAY_TEAM_GAME="Off ")
    assert (settings.redis_url, settings.port, settings.team_game) == (
        "redis://127.0.0.1:1",
        80,
        False,
    )


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("PORT", "http", "from 1 to 65535"),
        ("WEB_CONCURRENCY", "0", "whole number from 1"),
        ("REDIS_URL", "127.0.0.1:6379", "rediss://"),
        ("REDIS_URL", "redis://:pa/ss@127.0.0.1:1", "Percent-encode"),
        ("REDIS_URL", "redis://127.0.0.1:1?ssl_cert_reqs=none", "Start it with rediss://"),
        ("REDIS_URL", "redis://127.0.0.1:1?pool=5", "parameter 'pool'"),
        ("REDIS_URL", "redis://127.0.0.1:1,redis://127.0.0.1:2", "CIPHERDAY_REDIS_CLUSTER"),
        ("CIPHERDAY_SECRET", "hunter2", "at least 16"),
        ("CIPHERDAY_TEAM_GAME", "maybe", "true or false"),
        ("CIPHERDAY_REDIS_CLUSTER", "true", "needs REDIS_URL"),
        ("CIPHERDAY_REDIS_CA_FILE", "/no/such.pem", "that exists"),
        ("CIPHERDAY_CLIENT_IP_HEADER", "yes", "X-Forwarded-For"),
        ("CIPHERDAY_PUBLIC_URL", "my.example/play", "no path"),
        ("CIPHERDAY_CONTACT", "x" * 201, "up to 200 characters"),
    ],
)
def test_each_mistake_gets_a_hint_and_is_not_echoed(load, name, value, hint):
    with pytest.raises(SettingsError) as caught:
        load(**{name: value})
    assert name in str(caught.value)
    assert hint in str(caught.value)
    assert value not in str(caught.value)


def test_a_misspelt_name_gets_a_warning(load):
    load(CIPHERDAY_RATELIMIT="5")
    assert "Did you mean CIPHERDAY_RATE_LIMIT?" in "".join(misspelt_variables())


@pytest.mark.parametrize(
    ("command", "environment", "words"),
    [
        (PROCFILE_COMMAND, {"WEB_CONCURRENCY": ""}, ["REDIS_URL is not set"]),
        ([COMMAND], {"WEB_CONCURRENCY": "auto"}, ["WEB_CONCURRENCY is not valid"]),
        ([COMMAND], {"PORT": "x", "CIPHERDAY_RATE_LIMIT": "-1"}, ["PORT", "CIPHERDAY_RATE_LIMIT"]),
    ],
)
def test_the_command_stops_with_the_hints_and_no_traceback(command, environment, words):
    ran = subprocess.run(
        command, env=clean_environment(**environment), capture_output=True, text=True
    )
    assert ran.returncode == 1
    assert all(word in ran.stderr for word in words)
    assert "Traceback" not in ran.stderr


@pytest.mark.gunicorn
def test_a_port_in_use_is_named(live, tmp_path):
    environment = clean_environment(PORT=live.port, CIPHERDAY_DATA_DIR=tmp_path)
    ran = subprocess.run([COMMAND], env=environment, capture_output=True, text=True)
    assert f"Cannot listen on 127.0.0.1 port {live.port}" in ran.stderr


def test_the_operators_contact_is_public_once_it_is_set(live, launch):
    assert live.client().get("/service")["contact"] is None
    service = launch(beside=live, CIPHERDAY_CONTACT="Zoë,\n on the chat\u200e", WEB_CONCURRENCY=1)
    assert service.client().get("/service")["contact"] == "Zoë, on the chat"


@pytest.mark.parametrize("query", ["family=0", "protocol=3", "family=6&db=0&socket_timeout=2"])
def test_parameters_meant_for_other_clients_do_no_harm(live, launch, query):
    service = launch(beside=live, REDIS_URL=f"{live.redis.url}?{query}")
    assert service.player().start()["status"] == "playing"


def test_a_document_that_cannot_be_made_is_a_failure(monkeypatch):
    monkeypatch.setattr("cipherday.api.openapi.examples.by_schema", None)
    assert CliRunner().invoke(cli.main, ["--openapi"]).exit_code == 1
