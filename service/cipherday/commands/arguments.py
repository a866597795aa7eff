"""Ids and names as an operator pastes them."""

from urllib.parse import parse_qs, urlsplit

import click

from cipherday.errors import Invalid
from cipherday.rules.text import bounded_line, clean_line, plain_code


def pasted_id(typed: str, kind: str) -> str:
    """The id in what was pasted: an id in any case, a link, or a session token."""
    text = clean_line(typed).strip("<>()[]`\"'")
    if "/" in text:
        link = urlsplit(text.replace("[", "").replace("]", ""))
        in_path = link.path.rstrip("/").rpartition("/")[2]
        text = parse_qs(link.query).get(kind, [in_path])[0]
    return plain_code(text.partition(".")[0]).lower()


def new_name(typed: str, max_length: int) -> str:
    """A name, cleaned and limited as a player's own would be."""
    try:
        name = bounded_line(typed, max_length)
    except Invalid as refusal:
        raise click.BadParameter(refusal.detail, param_hint="NAME") from refusal
    if not name:
        raise click.BadParameter("Write at least one visible character.", param_hint="NAME")
    return name


def not_found(kind: str, hint: str) -> click.ClickException:
    return click.ClickException(f"There is no such {kind}: it may have expired. {hint}")
