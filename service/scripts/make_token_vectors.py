# /// script
# requires-python = ">=3.11"
# dependencies = ["huggingface-hub", "numpy", "onnxruntime"]
# ///
"""Makes the files in cipherday/computer/tokens/: `uv run service/scripts/make_token_vectors.py`.

Each token goes through the model once. The vectors are centred, cut down by PCA and rounded to
bytes, as in the model2vec method.
"""

import json
import os
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

# sentence-transformers/all-MiniLM-L6-v2, converted to ONNX.
MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DIMENSIONS = 192
FOLDER = Path(__file__).parents[1] / "cipherday/computer/tokens"

_BATCH = 256


def main() -> None:
    tokenizer = json.loads(_download("tokenizer.json").read_text("utf-8"))
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    # Leaves out [CLS], [unused1] and the like, which no text is cut into.
    tokens = [token for token in ids if not (token.startswith("[") and token.endswith("]"))]
    # The model was trained on sentences, and places a word better after an article.
    sentences = np.array([[ids[each] for each in ("[CLS]", "a", t, "[SEP]")] for t in tokens])
    vectors = _as_bytes(_principal_components(_embed(sentences)))
    (FOLDER / "vocabulary.txt").write_text("".join(f"{token}\n" for token in tokens), "utf-8")
    np.save(FOLDER / "vectors.npy", vectors)
    print(f"Wrote {len(tokens):,} tokens to {FOLDER}.")


def _download(name: str) -> Path:
    return Path(hf_hub_download(MODEL, name, revision=REVISION))


def _embed(sentences: NDArray[np.int64]) -> NDArray[np.float64]:
    """A unit vector for each row of token ids."""
    # onnxruntime reports to its maker unless this is set before it is imported.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    session = onnxruntime.InferenceSession(_download("onnx/model.onnx"))
    means = []
    for batch in np.array_split(sentences, len(sentences) // _BATCH):
        inputs = {
            "input_ids": batch,
            "attention_mask": np.ones_like(batch),
            "token_type_ids": np.zeros_like(batch),
        }
        states, *_ = session.run(None, inputs)
        means.append(states.mean(axis=1, dtype=np.float64))
    vectors = np.vstack(means)
    unit: NDArray[np.float64] = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit


def _principal_components(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    centred = vectors - vectors.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    reduced: NDArray[np.float64] = centred @ axes[:, ::-1][:, :DIMENSIONS]
    return reduced


def _as_bytes(vectors: NDArray[np.float64]) -> NDArray[np.int8]:
    rounded: NDArray[np.int8] = np.rint(vectors * (127 / np.abs(vectors).max())).astype(np.int8)
    return rounded


if __name__ == "__main__":
    main()
