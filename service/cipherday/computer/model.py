"""The embedding model, which places texts of like meaning near each other."""

import hashlib
import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cipherday.computer.model_files import TOKENIZER, WEIGHTS, ModelError

Vectors = NDArray[np.float32]

_MAX_TOKENS = 48
_BATCH = 16


class Model:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self._load(folder)
        except Exception as error:
            raise ModelError(
                f"Cannot load a model from {folder} ({type(error).__name__}). It needs {TOKENIZER} "
                f"and {WEIGHTS}: fetch them again with `python -m cipherday.computer FOLDER`."
            ) from error

    def _load(self, folder: Path) -> None:
        # onnxruntime reports to its maker unless this is set before it is imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        import tokenizers

        with (folder / WEIGHTS).open("rb") as weights:
            self.fingerprint = hashlib.file_digest(weights, "sha256").hexdigest()
        tokenizer = tokenizers.Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(max_length=_MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            folder / WEIGHTS, options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.dimensions = len(self._mean_of_tokens([self._tokenizer.encode("clue").ids])[0])

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector for each text."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        vectors = np.empty((len(texts), self.dimensions), np.float32)
        # Texts of one length go together, so that none needs padding.
        by_length = sorted(range(len(texts)), key=lambda row: len(tokens[row]))
        for _, group in groupby(by_length, lambda row: len(tokens[row])):
            rows = list(group)
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                vectors[batch] = self._mean_of_tokens([tokens[row] for row in batch])
        return vectors

    def _mean_of_tokens(self, tokens: list[list[int]]) -> Vectors:
        ids = np.array(tokens, np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states, *_ = self._session.run(None, {name: inputs[name] for name in self._inputs})
        return normalise(states.mean(axis=1))


def normalise(vectors: Vectors) -> Vectors:
    """To unit length, in place: a copy of a whole table's vectors takes 20 MB."""
    vectors /= np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None] + 1e-9
    return vectors
