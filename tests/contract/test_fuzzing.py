import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import misses
from tests.support.contract import DOCUMENT_FILE
from tests.support.table import Table

pytestmark = pytest.mark.gunicorn

EXAMPLES = os.environ.get("FUZZ_EXAMPLES", "10")
SEED = os.environ.get("FUZZ_SEED", "1")
# A stream never ends, and the other two would end the session for the rest of the run.
APART = "^(follow_room|end_session|delete_player)$"
WITHOUT_LINKS = ("--phases", "coverage,fuzzing")
CONFIG = """
[checks]
# Lenient reading and the games' own rules mean that "fits the schema" and "is accepted" differ.
positive_data_acceptance.enabled = false
negative_data_rejection.enabled = false
# Leaving a seat or a group deletes nothing that has a URL.
use_after_free.enabled = false

[generation]
database = "none"
"""


def fuzz(service, player, *options, path_id=None):
    config = service.folder / "schemathesis.toml"
    config.write_text(CONFIG + (f'[parameters]\n"path.id" = "{path_id}"' if path_id else ""))
    command = [Path(sys.executable).with_name("schemathesis"), "--no-color"]
    command += ["--config-file", config]
    command += ["run", DOCUMENT_FILE, "--url", service.url, "--seed", SEED, "-n", EXAMPLES]
    command += ["-H", f"Authorization: Bearer {player.token}", *options]
    environment = os.environ | {"NO_PROXY": "127.0.0.1"}
    ran = subprocess.run(
        command, cwd=service.folder, env=environment, capture_output=True, text=True
    )
    print(ran.stdout)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.fixture
def service(launch):
    service = launch(CIPHERDAY_RATE_LIMIT=10**9, CIPHERDAY_SIGNUP_LIMIT=10**9)
    yield service
    assert '"level":"error"' not in service.log()


def test_no_server_error_and_no_reply_outside_the_document(service):
    report = fuzz(service, service.player(), "--exclude-operation-id-regex", APART)
    assert int(re.search(r"API Links: +(\d+) covered", report)[1]) > 0
    fuzz(service, service.player(), "--include-operation-id-regex", APART, *WITHOUT_LINKS)


def test_nor_in_states_that_links_do_not_reach(service):
    def fuzz_in(path_id, player, operations):
        only = ("--include-operation-id-regex", f"^({operations})$")
        fuzz(service, player, *only, *WITHOUT_LINKS, path_id=path_id)

    writing, guessing, tied = (Table.of(service).start() for _ in range(3))
    guessing.send_clues("white")
    guessing.send_clues("black")
    for _ in range(2):
        tied.play_round(misses=["white", "black"])
    fuzz_in(writing.id, writing.encryptor("white"), "draft_clues|send_clues")
    fuzz_in(guessing.id, guessing.guesser("white"), "draft_guess|edit_guess_draft|guess|chat")
    fuzz_in(tied.id, tied.host, "draft_keywords|edit_keyword_draft|guess_keywords")

    player = service.player()
    game = player.guess(player.challenge("75370"), *misses("75370"))
    player.post(f"/games/{game['id']}/free-play")
    fuzz_in(game["id"], player, "play_guess|reveal_solution|get_analysis")
