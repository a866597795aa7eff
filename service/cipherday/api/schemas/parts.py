"""Short ways to declare the fields of replies, all of which are always present."""

from collections.abc import Iterable
from typing import Any

from marshmallow import EXCLUDE, Schema, fields
from msgspec import Raw, json

from cipherday.api.http import links
from cipherday.api.schemas.enums import Enum
from cipherday.usecases import scheduling

_Field = fields.Field[Any]


class Reply(Schema):
    class Meta:
        # This leaves it open in OpenAPI, so that it can gain fields. Requests are closed.
        unknown = EXCLUDE


def string(description: str = "", *, null: bool = False, **documentation: Any) -> _Field:
    return fields.String(**_options(description, null, documentation))


def integer(description: str = "", *, null: bool = False, **documentation: Any) -> _Field:
    return fields.Integer(**_options(description, null, documentation))


def number(description: str = "", *, null: bool = False, **documentation: Any) -> _Field:
    return fields.Float(**_options(description, null, documentation))


def boolean(description: str = "", *, null: bool = False) -> _Field:
    return fields.Boolean(**_options(description, null, {}))


def day(description: str, *, null: bool = False) -> _Field:
    return string(description, null=null, format="date", examples=["2027-03-01"])


def instant(description: str, *, null: bool = False) -> _Field:
    return string(description, null=null, format="date-time", examples=["2027-03-01T08:00:00Z"])


def code(description: str, *, null: bool = False) -> _Field:
    return string(description, null=null, pattern="^[0-9]{5}$", examples=["75370"])


def one_of(enum: Enum, description: str = "", *, null: bool = False) -> _Field:
    return string(description, null=null, named_enum=enum)


def open_enum(known: Iterable[str], description: str, *, null: bool = False) -> _Field:
    """A generated client raises on a value that is missing from an `enum`, but not from this."""
    return string(f"{description} Later releases may add values.", null=null, examples=[*known])


def link(template: str, description: str = "The link to share.") -> _Field:
    """Filled in from the object's other values."""
    options = _options(description, False, {"type": "string"})
    return fields.Function(lambda values: links.url(template, **values), str, **options)


def nested(schema: type[Schema], description: str = "", *, null: bool = False) -> _Field:
    return fields.Nested(schema, **_options(description, null, {}))


def array(
    item: type[Schema] | _Field, description: str = "", *, null: bool = False, **documentation: Any
) -> _Field:
    inner = item if isinstance(item, fields.Field) else fields.Nested(item)
    return fields.List(inner, **_options(description, null, documentation))


def long_array(item: type[Schema], description: str, *, batch: int = 20) -> _Field:
    """Lets other requests run after each `batch` of items that it dumps."""
    return _LongArray(item, batch, **_options(description, False, {}))


class _LongArray(fields.List[Any]):
    def __init__(self, item: type[Schema], batch: int, **options: Any) -> None:
        super().__init__(fields.Nested(item), **options)
        self._batch = batch

    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> list[Any]:
        # Encoded at once, so that neither the garbage collector nor the reply's encoder is left
        # with one long step over the whole of it.
        dump, batches = super()._serialize, scheduling.batches(value, self._batch)
        return [Raw(json.encode(dump(batch, attr, obj, **kwargs))[1:-1]) for batch in batches]


def _options(description: str, null: bool, documentation: dict[str, Any]) -> dict[str, Any]:
    metadata = {"description": description, **documentation} if description else documentation
    return {"required": True, "allow_none": null, "metadata": metadata}
