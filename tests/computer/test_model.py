"""Getting the model, keeping its vectors, and checking on it."""

import shutil
import subprocess
import sys

import numpy as np
import pytest

from cipherday.computer import model_files, preparation, table
from cipherday.computer.model import Model
from cipherday.computer.model_files import ModelError
from cipherday.computer.space import stored_vectors
from cipherday.settings import DEFAULT_COMPUTER_MODEL, SettingsError, load_settings
from tests.computer import games
from tests.support.processes import clean_environment

SMALL = {"apple": [table.Association("pie", 0, 0)], "sea": [table.Association("wave", 1, 0)]}


def run_command(*arguments, **environment):
    command = [sys.executable, "-m", "cipherday.computer", *arguments]
    return subprocess.run(
        command, env=clean_environment(**environment), capture_output=True, text=True
    )


def test_the_setting_is_a_name_a_folder_or_none(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "models/small").mkdir(parents=True)
    cases = {
        " None ": None,
        "maker/model": "maker/model",
        "models/small": tmp_path / "models/small",
    }
    for text, value in cases.items():
        monkeypatch.setenv("CIPHERDAY_COMPUTER_MODEL", text)
        assert load_settings().computer_model == value
    monkeypatch.setenv("CIPHERDAY_COMPUTER_MODEL", "/no/such/folder")
    with pytest.raises(SettingsError, match="a folder that exists"):
        load_settings()


def test_the_check_says_what_is_missing(tmp_path):
    assert "by letters" in preparation.check_model(None)
    assert "will be downloaded" in preparation.check_model("nobody/nothing")
    with pytest.raises(ModelError, match=r"It needs tokenizer\.json"):
        preparation.check_model(tmp_path)


def test_the_command_names_a_failed_download(tmp_path):
    result = run_command(tmp_path, "--model", "nobody/nothing", HF_HUB_OFFLINE=1)
    assert result.returncode == 1
    assert "Error: Cannot download nobody/nothing" in result.stderr


@pytest.mark.slow
def test_the_command_fills_a_folder_that_then_needs_no_cache(tmp_path):
    folder = tmp_path / "model"
    assert run_command(folder).returncode == 0
    assert "loads and runs" in preparation.check_model(folder)
    for language in table.LANGUAGES:
        stored_vectors(Model(folder), table.load(language), tmp_path / "cache")
    assert not (tmp_path / "cache").exists()


@pytest.mark.slow
def test_damaged_weights_are_reported(tmp_path):
    folder = shutil.copytree(model_files.locate(DEFAULT_COMPUTER_MODEL), tmp_path / "model")
    (folder / model_files.WEIGHTS).write_bytes(b"cut short")
    with pytest.raises(ModelError, match="fetch them again"):
        preparation.check_model(folder)


@pytest.mark.slow
def test_vectors_are_kept_for_each_table_and_survive_a_bad_cache(tmp_path):
    first = stored_vectors(games.model(), SMALL, tmp_path).copy()
    [file] = tmp_path.iterdir()
    written = file.stat().st_mtime_ns
    assert np.array_equal(stored_vectors(games.model(), SMALL, tmp_path), first)
    assert file.stat().st_mtime_ns == written
    file.write_bytes(file.read_bytes()[:200])
    assert np.array_equal(stored_vectors(games.model(), SMALL, tmp_path), first)
    assert np.array_equal(stored_vectors(games.model(), SMALL, file / "not a folder"), first)
    assert len(stored_vectors(games.model(), SMALL | {"sky": []}, tmp_path)) == len(first) + 1
