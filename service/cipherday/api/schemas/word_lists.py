"""A host's own words: as they are sent, and as they would be read."""

from typing import Any, get_args

from marshmallow import Schema

from cipherday.api.schemas import fields as given
from cipherday.api.schemas.parts import Reply, array, boolean, integer, open_enum, string
from cipherday.rules.teams.words.word_layout import Reason


def pasted_words(**options: Any) -> given.Value:
    return given.Value(
        (str, list),
        "a string or an array of strings",
        _only_text,
        oneOf=[{"type": "string"}, {"type": "array", "items": {"type": "string"}}],
        **options,
    )


def _only_text(words: str | list[Any]) -> str | list[str]:
    if isinstance(words, list) and not set(map(type, words)) <= {str}:
        raise ValueError("words")
    return words


class NewWordList(Schema):
    words = pasted_words(
        required=True,
        description="As for a room.",
        examples=["id,word\n1,anchor\n2,honey\n3,ice cream"],
    )


class DroppedText(Reply):
    text = string("Its start. Plain text.")
    reason = open_enum(get_args(Reason), "Why it is not a keyword.")


class WordListPreview(Reply):
    words = array(string(), "The first of the words read, as many as a room holds.")
    word_count = integer("Of a sampled list, this counts entries that were not checked one by one.")
    is_sampled = boolean("Whether a room would keep only a random sample.")
    dropped = array(DroppedText, "The first ten for each reason. A whole column is one item.")
    dropped_count = integer()
