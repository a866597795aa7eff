"""The fields that are ours, and hooks for stock ones. They read values as people type them."""

from collections.abc import Callable
from datetime import date
from typing import Any

from marshmallow import ValidationError, fields

from cipherday.api.http import links
from cipherday.errors import Invalid, Refusal
from cipherday.rules.daily.colouring import parse_code
from cipherday.rules.teams.guards import wrong_count
from cipherday.rules.text import bounded_line
from cipherday.usecases.players.timezones import parse_zone

_YEARS = range(2000, 3000)
_MOST_ITEMS_READ = 20

# For `fields.Boolean`, which would otherwise take "no" and "yes".
STRICT: dict[str, Any] = {"truthy": {True}, "falsy": {False}}
DATE_ERRORS: dict[str, Any] = {"invalid": "Send a date such as 2026-03-01."}
MONTH_ERRORS: dict[str, Any] = {"invalid": "Send a month such as 2026-03."}


class ParsedString(fields.String):
    """A string that a rule reads. The rule's refusal keeps its own error code."""

    def parse(self, typed: str) -> str:
        raise NotImplementedError

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        try:
            return self.parse(super()._deserialize(value, *args, **kwargs))
        except Refusal as refusal:
            raise ValidationError([refusal]) from refusal


class Code(ParsedString):
    """Five digits, in any script and with any separators."""

    default_error_messages = {  # noqa: RUF012
        "invalid": 'Send a string such as "01234", not a number, which would lose leading zeros.'
    }

    def parse(self, typed: str) -> str:
        return parse_code(typed)


class TimeZone(ParsedString):
    """An IANA time zone, in any letter case."""

    def parse(self, typed: str) -> str:
        return parse_zone(typed)


class Line(ParsedString):
    """One clean line with something visible in it."""

    def __init__(self, max_length: int, *, metadata: dict[str, Any], **options: Any) -> None:
        super().__init__(metadata={"minLength": 1, "maxLength": max_length, **metadata}, **options)
        self._max_length = max_length

    def parse(self, typed: str) -> str:
        if cleaned := bounded_line(typed, self._max_length):
            return cleaned
        raise Invalid("text_empty", "This text is blank. Write at least one visible character.")


class Seed(ParsedString):
    """A string or a whole number, read as a string."""

    default_error_messages = {"invalid": "Send a string or a whole number."}  # noqa: RUF012

    def __init__(self, max_length: int, *, metadata: dict[str, Any]) -> None:
        super().__init__(
            pre_load=lambda seed: str(seed) if type(seed) is int else seed,
            metadata={"type": ["string", "integer"], "maxLength": max_length, **metadata},
        )
        self._max_length = max_length

    def parse(self, typed: str) -> str:
        return bounded_line(typed, self._max_length)


class Link(fields.String):
    """A link to share, filled in from the other values of its reply."""

    def __init__(self, template: str, description: str = "The link to share.") -> None:
        super().__init__(metadata={"description": description})
        self._template = template

    def get_value(self, obj: Any, *args: Any, **kwargs: Any) -> str:
        return links.url(self._template, **obj)


def folded(value: Any) -> Any:
    """A `pre_load` hook for choices and dates: letter case and outer spaces do not count."""
    return value.strip().lower() if isinstance(value, str) else value


def supported_year(day: date) -> None:
    if day.year not in _YEARS:
        detail = f"Choose a year from {_YEARS.start} to {_YEARS.stop - 1}."
        raise ValidationError([Invalid("year_out_of_range", detail)])


def at_most(count: int) -> Callable[[Any], Any]:
    """A `pre_load` hook for a list. `validate.Length` would first read every item of a huge one."""

    def check(items: Any) -> Any:
        if isinstance(items, list) and len(items) > count:
            raise ValidationError(f"This has {len(items)} entries. Send at most {count}.")
        return items

    return check


def refuse_huge(count: int) -> Callable[[Any], Any]:
    """A `pre_load` hook for a list whose exact length the rules check."""

    def check(items: Any) -> Any:
        if isinstance(items, list) and len(items) > _MOST_ITEMS_READ:
            raise ValidationError([wrong_count(len(items), count)])
        return items

    return check
