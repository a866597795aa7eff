"""Requests of the team game. The rules check lengths and ranges."""

from typing import Any

from marshmallow import Schema

from cipherday.api.schemas import enums
from cipherday.api.schemas import fields as given
from cipherday.api.schemas.word_lists import pasted_words
from cipherday.rules.teams import limits


def _round() -> given.Value:
    description = "The round that the move is for. Any other than the current one is refused."
    return given.integer(required=True, minimum=1, description=description, examples=[1])


def _digit(**options: Any) -> given.Value:
    return given.integer(minimum=1, maximum=limits.KEYWORDS_PER_TEAM, **options)


def _index(count: int) -> given.Value:
    return given.integer(required=True, minimum=0, maximum=count - 1, description="From 0.")


class RoomOptions(Schema):
    variant = given.choice(enums.VARIANT, description="`teams` at first.", examples=["teams"])
    timer = given.choice(enums.TIMER, description="`advisory` at first.")
    timer_seconds = given.integer(
        minimum=limits.MIN_TIMER_SECONDS,
        maximum=limits.MAX_TIMER_SECONDS,
        description=f"{limits.DEFAULT_TIMER_SECONDS} at first.",
    )
    language = given.choice(enums.LANGUAGE, description="Of the keywords; `en` at first.")
    words = pasted_words(
        description="Keywords of your own, as pasted text or a list. Empty for the bundled ones."
    )


class NewSeat(Schema):
    team = given.choice(enums.TEAM, required=True, examples=["white"])


class NewComputer(Schema):
    team = given.choice(enums.TEAM, required=True, examples=["black"])
    level = given.choice(enums.LEVEL, description="`normal` if left out.")


class NewRoom(RoomOptions):
    team = given.choice(enums.TEAM, description="Where the caller sits. Without it, they watch.")
    computers = given.objects(NewComputer, 2 * limits.MAX_TEAM_SIZE, description="Those to seat.")
    start = given.flag(description="Deal at once. The teams must then be complete.")


class NewHost(Schema):
    player_id = given.text(
        required=True, description="Someone in the room.", examples=["k3xq7mfa2wzd5hnb"]
    )


class NewClues(Schema):
    round = _round()
    clues = given.array(
        given.text(maxLength=limits.MAX_CLUE_LENGTH),
        limits.CODE_LENGTH,
        description="One for each digit of the code, in order. A draft may have blanks.",
        examples=[["Pompeii", "88", "sticky"]],
    )


class NewCodeGuess(Schema):
    round = _round()
    target = given.choice(enums.TEAM, required=True, description="Whose code.", examples=["white"])
    code = given.array(_digit(), limits.CODE_LENGTH, uniqueItems=True, examples=[[3, 4, 2]])


class CodeDraft(NewCodeGuess):
    code = given.array(_digit(allow_none=True), limits.CODE_LENGTH, examples=[[3, None, 2]])


class DigitChange(Schema):
    index = _index(limits.CODE_LENGTH)
    digit = _digit(required=True, allow_none=True, description="Null clears the place.")


class CodeDraftEdit(Schema):
    round = _round()
    target = given.choice(enums.TEAM, required=True, description="Whose code.", examples=["white"])
    changes = given.objects(
        DigitChange, limits.CODE_LENGTH, required=True, examples=[[{"index": 0, "digit": 3}]]
    )


class WordChange(Schema):
    index = _index(limits.KEYWORDS_PER_TEAM)
    word = given.text(required=True, maxLength=limits.MAX_WORD_LENGTH)


class KeywordDraftEdit(Schema):
    changes = given.objects(
        WordChange,
        limits.KEYWORDS_PER_TEAM,
        required=True,
        examples=[[{"index": 1, "word": "honey"}]],
    )


class NewKeywordGuess(Schema):
    keywords = given.array(
        given.text(maxLength=limits.MAX_WORD_LENGTH),
        limits.KEYWORDS_PER_TEAM,
        description="The other team's keywords by number. A blank one is simply wrong.",
        examples=[["anchor", "honey", "volcano", "piano"]],
    )


class NewChatLine(Schema):
    text = given.text(
        required=True, minLength=1, maxLength=limits.MAX_CHAT_LINE_LENGTH, examples=["3 for lava?"]
    )
