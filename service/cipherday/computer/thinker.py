"""The thinking process, which a worker starts when a computer is first needed.

It is given views and no Redis address, so it has no way to look into a room.
"""

import logging
import os
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import json

from cipherday.computer import model_files, player, protocol, table
from cipherday.computer.lexicon import Lexicon
from cipherday.computer.model import Model, Vectors
from cipherday.computer.space import Space, stored_vectors
from cipherday.logs import json_handler

_RETRY_SECONDS = 600
_QUESTION_SECONDS = 5
# How often it looks whether the service has stopped.
_CHECK_SECONDS = 0.5

log = logging.getLogger("cipherday.computer")


class Thinker:
    """Answers at once, by letters, while a thread gets the model ready."""

    def __init__(self, folder: Path, source: Path | str | None) -> None:
        self._folder = folder
        self._source = source
        self._lexicons: dict[str, Lexicon] = {}
        self._prepared: dict[str, tuple[Model, Vectors]] = {}

    def answer(self, question: protocol.Question) -> list[Any]:
        lexicon, task = self._lexicon(question.language), question.task
        if task is None:
            return []
        return player.decide(lexicon, task)

    def _lexicon(self, language: str) -> Lexicon:
        if language not in self._lexicons:
            self._lexicons[language] = Lexicon(table.load(language))
            if len(self._lexicons) == 1:
                threading.Thread(target=self._get_ready, args=[language], daemon=True).start()
        lexicon = self._lexicons[language]
        if lexicon.space is None and language in self._prepared:
            model, vectors = self._prepared[language]
            lexicon.use(Space(model, lexicon.table, vectors))
        return lexicon

    def _get_ready(self, first_language: str) -> None:
        if self._source is None:
            log.info("Computer players go by letters, as CIPHERDAY_COMPUTER_MODEL is none.")
            return
        while not self._load(self._source, first_language):
            protocol.write_status(self._folder, "basic")
            time.sleep(_RETRY_SECONDS)
        log.info("Computer players are ready, with the model %s.", self._source)
        protocol.write_status(self._folder, "ready")

    def _load(self, source: Path | str, first_language: str) -> bool:
        log.info("Computer players go by letters while the model %s loads.", source)
        try:
            model = Model(model_files.locate(source))
            for language in sorted(table.LANGUAGES, key=lambda other: other != first_language):
                vectors = stored_vectors(model, table.load(language), model_files.cache_folder())
                self._prepared[language] = model, vectors
        except model_files.ModelError as error:
            log.warning("%s Computer players go by letters, and play worse.", error)
            return False
        except Exception:
            log.exception("The model failed. Computer players go by letters, and play worse.")
            return False
        return True


def main(folder: str, listener_fd: str, owner_pid: str, model: str) -> None:
    """`model` is a folder's absolute path, a name on the hub, or empty."""
    logging.basicConfig(level=logging.ERROR, handlers=[json_handler()])
    log.setLevel(logging.INFO)
    thinker = Thinker(Path(folder), Path(model) if model.startswith("/") else model or None)
    listener = socket.socket(fileno=int(listener_fd))
    listener.settimeout(_CHECK_SECONDS)
    while Path(folder, protocol.LOCK).exists() and _is_running(int(owner_pid)):
        with suppress(OSError), listener.accept()[0] as connection:
            _serve(thinker, connection)
    # At once, since the loading thread may be deep in a download or in the model.
    os._exit(0)


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True


def _serve(thinker: Thinker, connection: socket.socket) -> None:
    connection.settimeout(_QUESTION_SECONDS)
    with connection.makefile("rb") as questions:
        line = questions.readline()
    if not line.endswith(b"\n"):
        return
    try:
        answer = thinker.answer(json.decode(line, type=protocol.Question))
    except Exception:
        log.exception("A computer player failed to find a move.")
        return
    connection.sendall(json.encode(answer) + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
