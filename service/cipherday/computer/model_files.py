"""Where the model's files come from: a folder, or the Hugging Face hub."""

import os
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from cipherday.settings import DEFAULT_COMPUTER_MODEL

TOKENIZER = "tokenizer.json"
WEIGHTS = "onnx/model_quantized.onnx"

_REVISIONS = {DEFAULT_COMPUTER_MODEL: "751bff37182d3f1213fa05d7196b954e230abad9"}


class ModelError(Exception):
    """Its message names the cause and the remedy."""


def cache_folder() -> Path:
    return user_cache_path("cipherday")


def locate(source: Path | str) -> Path:
    """A folder with the model's files, which are downloaded if this machine lacks them."""
    if isinstance(source, Path):
        return source
    folder = downloads_folder(source)
    if not has_model(folder):
        download(source, folder)
    return folder


def downloads_folder(name: str) -> Path:
    return cache_folder() / f"{name.replace('/', '--')}--{_REVISIONS.get(name, 'main')[:12]}"


def has_model(folder: Path) -> bool:
    return all((folder / file).is_file() for file in (TOKENIZER, WEIGHTS))


def download(name: str, folder: Path) -> None:
    """In a process of its own, so that the hub client's memory is given back."""
    result = subprocess.run(
        [sys.executable, "-P", "-m", __name__, name, folder],
        env={"HF_HUB_DISABLE_TELEMETRY": "1", **os.environ},
        capture_output=True,
        text=True,
    )
    if result.returncode:
        raise ModelError(
            f"Cannot download {name} from the Hugging Face hub to {folder} "
            f"({result.stdout.strip() or 'the download was stopped'}). Check the name and the "
            "network, or set CIPHERDAY_COMPUTER_MODEL to a folder that holds the model."
        )


def _download_here(name: str, folder: str) -> None:
    from huggingface_hub import hf_hub_download

    try:
        for file in (TOKENIZER, WEIGHTS):
            hf_hub_download(name, file, revision=_REVISIONS.get(name), local_dir=folder)
    except Exception as error:
        # Only its kind: the message can quote a proxy's address and password.
        print(type(error).__name__)
        sys.exit(1)


if __name__ == "__main__":
    _download_here(*sys.argv[1:])
