"""Installed as a package, away from the checkout and with no development dependency."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.computer.solo import Solo
from tests.support.processes import require_program
from tests.support.service import ROOT, Service

pytestmark = pytest.mark.gunicorn

PACKAGED = ("pyproject.toml", "README.md", ".gitignore", "service", "frontend/cipherday_web")


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def uv():
    return os.environ.get("UV") or require_program("uv")


@pytest.fixture
def wheel(uv, tmp_path):
    run(uv, "build", "--out-dir", tmp_path / "dist", cwd=ROOT)
    return next((tmp_path / "dist").glob("*.whl"))


@pytest.fixture
def git_url(tmp_path):
    """A repository of the work tree as it is, so that uncommitted changes are tested too."""
    git, repository = require_program("git"), tmp_path / "repository"
    repository.mkdir()
    for name in PACKAGED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, repository / name)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(git, *identity, *step, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_an_install_serves_the_pages_and_the_api(uv, source, request, running, tmp_path):
    locked = run(uv, "export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", cwd=ROOT)
    (tmp_path / "locked.txt").write_text(locked)
    run(uv, "venv", "--python", sys.executable, "installed", cwd=tmp_path)
    package = request.getfixturevalue(source)
    run(uv, "pip", "install", "--python", "installed", "-c", "locked.txt", package, cwd=tmp_path)
    assert "pytest" not in run(uv, "pip", "list", "--python", "installed", cwd=tmp_path)

    service = running(Service(tmp_path, command=[tmp_path / "installed/bin/cipherday"]))
    for page in ("/", "/teams", "/docs"):
        assets = re.findall(r'"(/assets/[^"]+)"', service.http.get(page).text)
        assert {service.http.get(asset).status_code for asset in assets} == {200}
    player = service.player()
    game = player.start()
    game = player.guess(game, service.daily_code(game["date"]))
    assert player.get(f"/games/{game['id']}/analysis")["rows"][0]["candidates_after"] == 1
    assert Solo(player).await_turn()
