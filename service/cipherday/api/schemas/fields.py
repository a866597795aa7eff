"""Request fields that take values as people type them, and name the fault when they refuse."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any

from marshmallow import Schema, ValidationError, fields

from cipherday.api.schemas.enums import Enum
from cipherday.errors import Invalid, Refusal
from cipherday.rules.daily.colouring import parse_code
from cipherday.rules.teams.guards import wrong_count
from cipherday.rules.text import bounded_line
from cipherday.usecases.players.timezones import parse_zone

_YEARS = range(2000, 3000)
_MOST_ITEMS_READ = 20
_MESSAGES: dict[str, Any] = {
    "required": "is missing. Add it.",
    "null": "cannot be null. Give a value, or leave an optional field out.",
    # Only a list gives this one.
    "invalid": "must be an array.",
}
_JSON_TYPES: dict[type, str] = {
    str: "a string",
    int: "a number",
    float: "a fraction",
    bool: "true or false",
    list: "an array",
    dict: "an object",
}


class Value(fields.Field[Any]):
    """A value of the JSON types given, passed through `parse`. Keywords go into OpenAPI."""

    def __init__(
        self,
        accepts: tuple[type, ...],
        wanted: str,
        parse: Callable[[Any], Any] | None = None,
        *,
        required: bool = False,
        allow_none: bool = False,
        **documentation: Any,
    ) -> None:
        super().__init__(required=required, allow_none=allow_none, metadata=documentation)
        self.error_messages.update(_MESSAGES)
        self._accepts, self._wanted, self._parse = accepts, wanted, parse

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        # JSON Schema counts 3.0 as an integer.
        if type(value) is float and value.is_integer():
            value = int(value)
        if type(value) not in self._accepts:
            raise ValidationError(f"must be {self._wanted}, not {_JSON_TYPES[type(value)]}.")
        try:
            return self._parse(value) if self._parse else value
        except Refusal as refusal:
            raise ValidationError([refusal]) from refusal
        except ValueError as error:
            raise ValidationError(f"must be {self._wanted}.") from error


class _CountedList(fields.List[Any]):
    """An array that is counted first, so that a huge one is not read item by item."""

    def __init__(
        self, item: Any, most: int, fault: Callable[[int], Any], required: bool, **metadata: Any
    ) -> None:
        super().__init__(item, required=required, metadata=metadata, error_messages=_MESSAGES)
        self._most, self._fault = most, fault

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(value, list) and len(value) > self._most:
            raise ValidationError([self._fault(len(value))])
        return super()._deserialize(value, *args, **kwargs)


class _Object(fields.Nested):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError("must be an object.")
        known = self.schema.load_fields
        for name in value.keys() - known.keys():
            detail = f"This is not a field here. The fields are: {', '.join(known)}."
            raise ValidationError({name: [Invalid("unknown_field", detail)]})
        return super()._deserialize(value, *args, **kwargs)


def array(item: Value, length: int, **options: Any) -> _CountedList:
    """The rules check the exact length."""
    options = {"minItems": length, "maxItems": length, **options}
    return _CountedList(item, _MOST_ITEMS_READ, lambda n: wrong_count(n, length), True, **options)


def objects(item: type[Schema], most: int, required: bool = False, **options: Any) -> _CountedList:
    inner = _Object(item, error_messages=_MESSAGES)
    too_many = f"has {{}} entries. Send at most {most}.".format
    return _CountedList(inner, most, too_many, required, maxItems=most, **options)


def text(parse: Callable[[str], Any] | None = None, **options: Any) -> Value:
    return Value((str,), "a string", parse, type="string", **options)


def flag(**options: Any) -> Value:
    return Value((bool,), "true or false", type="boolean", **options)


def integer(**options: Any) -> Value:
    return Value((int,), "a whole number", type="integer", **options)


def query_integer(minimum: int, maximum: int, **options: Any) -> Value:
    def parse(typed: str) -> int:
        if not minimum <= int(typed) <= maximum:
            raise ValueError(typed)
        return int(typed)

    wanted = f"a whole number from {minimum} to {maximum}"
    return Value((str,), wanted, parse, type="integer", minimum=minimum, maximum=maximum, **options)


def choice(enum: Enum, **options: Any) -> Value:
    def parse(typed: str) -> str:
        return enum.values[enum.values.index(typed.strip().lower())]

    wanted = "one of " + ", ".join(enum.values)
    return Value((str,), wanted, parse, type="string", named_enum=enum, **options)


def line(max_length: int, **options: Any) -> Value:
    def parse(typed: str) -> str:
        if cleaned := bounded_line(typed, max_length):
            return cleaned
        raise Invalid("text_empty", "This text is blank. Write at least one visible character.")

    return text(parse, minLength=1, maxLength=max_length, **options)


def code(**options: Any) -> Value:
    wanted = 'five digits in a string such as "01234", which keeps leading zeros'
    return Value((str,), wanted, parse_code, type="string", minLength=5, required=True, **options)


def timezone(**options: Any) -> Value:
    description = "An IANA time zone, in any letter case."
    return text(parse_zone, description=description, examples=["Europe/Paris"], **options)


def day(**options: Any) -> Value:
    wanted = "a date such as 2026-03-01"
    return Value((str,), wanted, _parse_day, type="string", format="date", **options)


def month(**options: Any) -> Value:
    def parse(typed: str) -> date:
        return _parse_day(f"{typed.strip()}-01")

    pattern = "^2[0-9]{3}-(0[1-9]|1[0-2])$"
    return Value(
        (str,), "a month such as 2026-03", parse, type="string", pattern=pattern, **options
    )


def _parse_day(typed: str) -> date:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", typed.strip(), re.ASCII):
        parsed = date.fromisoformat(typed.strip())
        if parsed.year in _YEARS:
            return parsed
        raise Invalid(
            "year_out_of_range", f"Choose a year from {_YEARS.start} to {_YEARS.stop - 1}."
        )
    raise ValueError(typed)
