"""`python -m cipherday.computer FOLDER`, for a build step."""

from pathlib import Path

import click

from cipherday.computer import preparation
from cipherday.computer.model_files import ModelError
from cipherday.settings import DEFAULT_COMPUTER_MODEL


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
@click.option("--model", default=DEFAULT_COMPUTER_MODEL, show_default=True, help="A hub name.")
def main(folder: Path, model: str) -> None:
    """Fetch the computer players' model into FOLDER, and prepare it for play."""
    try:
        preparation.fetch(model, folder)
    except ModelError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"The model is ready. Set CIPHERDAY_COMPUTER_MODEL to {folder}")


if __name__ == "__main__":
    main()
