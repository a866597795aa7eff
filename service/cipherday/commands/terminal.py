"""Talking to the operator. Whatever a player wrote is shown as text, never as control codes."""

import sys
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

T = TypeVar("T")

# Emoji and several scripts need these, and they steer no terminal.
_JOINERS = "\u200c\u200d"
_UPDATES_PER_BAR = 200

yes_option = click.option("-y", "--yes", is_flag=True, help="Do not ask first.")


def printable(text: str) -> str:
    """One line, with control and direction-changing characters spelt out, as in \\x1b."""
    escaped = "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)
    encoding = sys.stdout.encoding or "ascii"
    return escaped.encode(encoding, "backslashreplace").decode(encoding)


def say(line: str, *, err: bool = False) -> None:
    click.echo(printable(line), err=err)


def show(facts: dict[str, object | list[str]]) -> None:
    """A column of labels and one of values. A list takes a line for each item."""
    width = max(map(len, facts)) + 2
    for label, value in facts.items():
        lines = (value or ["none"]) if isinstance(value, list) else [value]
        for number, line in enumerate(lines):
            say(f"{'' if number else label:{width}}{line}")


def confirm(question: str, *, yes: bool) -> None:
    """Return only if the operator agrees."""
    try:
        is_agreed = yes or click.confirm(printable(question), err=True)
    except click.Abort:
        click.echo(err=True)
        is_agreed = False
    if not is_agreed:
        raise click.ClickException("Nothing was changed. To go ahead unasked, add --yes.")


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Show a progress bar on standard error, which leaves standard output to the backup."""
    with click.progressbar(
        items,
        total,
        label,
        hidden=not sys.stderr.isatty(),
        file=sys.stderr,
        update_min_steps=max(1, total // _UPDATES_PER_BAR),
    ) as bar:
        yield from bar


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in _JOINERS
