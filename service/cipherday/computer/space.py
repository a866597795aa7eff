"""A table as the model sees it, kept on disk between runs."""

import hashlib
import logging
import tempfile
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np

from cipherday.computer.model import Model, Vectors, normalise
from cipherday.computer.table import Table, phrases_of
from cipherday.rules.teams.words.spelling import key_of

# Raise this when the stored vectors would come out differently.
_RECIPE = 1
# The model was trained on sentences, and places a word better after an article.
_FRAME = "a {}"
_CONTEXT_WEIGHT = 0.8
_TEXTS_REMEMBERED = 1024

log = logging.getLogger(__name__)


class Space:
    """Unit vectors for `phrases_of(table)`, and for any other text on demand."""

    def __init__(self, model: Model, table: Table, stored: Vectors) -> None:
        self._model = model
        self._centre, self.vectors = stored[0], stored[1:]
        self._rows: dict[str, int] = {}
        for row, phrase in enumerate(phrases_of(table)):
            self._rows.setdefault(key_of(phrase), row)
        self.vector = lru_cache(_TEXTS_REMEMBERED)(self._vector)

    def similarities(self, text: str) -> Vectors:
        """The cosine with each phrase."""
        return self.vectors @ self.vector(text)

    def _vector(self, text: str) -> Vectors:
        row = self._rows.get(key_of(text))
        if row is not None:
            return self.vectors[row, :]
        # Alone, since a quantised model's output varies a little with the rest of its batch.
        return normalise(self._model.embed([_FRAME.format(text)])[0] - self._centre)


def stored_vectors(model: Model, table: Table, cache: Path) -> Vectors:
    """What a `Space` is made from: found in the model's folder or the cache, or else computed."""
    source = repr((_RECIPE, model.fingerprint, table)).encode()
    name = f"associations-{hashlib.sha256(source).hexdigest()[:16]}.npy"
    for folder in (model.folder, cache):
        with suppress(OSError, ValueError, EOFError):
            return _mapped(folder / name)
    vectors = _computed(model, table)
    try:
        _save(vectors, cache / name)
    except OSError as error:
        log.warning("Cannot write to %s (%s), so each start embeds anew.", cache, error.strerror)
        return vectors
    return _mapped(cache / name)


def _computed(model: Model, table: Table) -> Vectors:
    """The mean, then each phrase. The mean is subtracted, since all short texts are alike."""
    phrases = phrases_of(table)
    vectors = model.embed([_FRAME.format(phrase) for phrase in phrases])
    centre = vectors.mean(axis=0)
    vectors -= centre
    _add_contexts(table, phrases, normalise(vectors))
    return np.vstack([centre, normalise(vectors)])


def _add_contexts(table: Table, phrases: list[str], vectors: Vectors) -> None:
    """Move each phrase towards the lines it stands on.

    The model knows which words mean the same. The table adds which ones go together.
    """
    rows = {phrase: row for row, phrase in enumerate(phrases)}
    contexts = np.zeros_like(vectors)
    for keyword, associations in table.items():
        lines = defaultdict(list)
        for entry in associations:
            lines[entry.angle].append(rows[entry.phrase])
        for line in lines.values():
            members = [rows[keyword], *line]
            contexts[members] += normalise(vectors[members].sum(axis=0))
    normalise(contexts)
    contexts *= _CONTEXT_WEIGHT
    vectors += contexts


def _mapped(path: Path) -> Vectors:
    # Mapped, so that a language nobody plays in takes no memory.
    return np.asarray(np.load(path, mmap_mode="r"))


def _save(vectors: Vectors, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        unfinished = Path(scratch, path.name)
        np.save(unfinished, vectors)
        unfinished.replace(path)
