"""Fetching the model ahead of need, and checking on it."""

from pathlib import Path

from cipherday.computer import model_files, table
from cipherday.computer.model import Model
from cipherday.computer.space import stored_vectors


def fetch(name: str, folder: Path) -> None:
    """Put a hub model and the table's vectors in the folder. Raises `ModelError`."""
    model_files.download(name, folder)
    model = Model(folder)
    for language in table.LANGUAGES:
        stored_vectors(model, table.load(language), folder)


def check_model(source: Path | str | None) -> str:
    """A sentence on this value of `settings.computer_model`. Nothing is downloaded.

    Raises `ModelError` if the files are there but do not run, or a chosen folder lacks them.
    """
    if source is None:
        return "No model is set, so computer players go by letters."
    folder = source if isinstance(source, Path) else model_files.downloads_folder(source)
    if isinstance(source, str) and not model_files.has_model(folder):
        return f"The model {source} will be downloaded when a computer is first seated."
    Model(folder)
    return f"The model in {folder} loads and runs."
