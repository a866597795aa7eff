"""Codes and the colours that a guess earns."""

import unicodedata
from enum import StrEnum
from itertools import compress
from operator import ne

from cipherday.errors import Invalid
from cipherday.rules.text import strip_separators

CODE_LENGTH = 5
CODE_COUNT = 100_000


class Colour(StrEnum):
    GREEN = "green"
    ORANGE = "orange"
    GREY = "grey"


GREEN, ORANGE, GREY = Colour


def colour(secret: str, guess: str) -> tuple[Colour, ...]:
    """Greens first; then oranges, left to right, while the secret has an unmatched copy."""
    unmatched = list(compress(secret, map(ne, secret, guess)))
    colours = []
    for position, digit in enumerate(guess):
        if digit == secret[position]:
            colours.append(GREEN)
        elif digit in unmatched:
            unmatched.remove(digit)
            colours.append(ORANGE)
        else:
            colours.append(GREY)
    return tuple(colours)


def code_from_number(number: int) -> str:
    return f"{number % CODE_COUNT:05d}"


def parse_code(typed: str) -> str:
    """Five ASCII digits from what someone typed, in any script and with any separators."""
    if len(typed) == CODE_LENGTH and typed.isascii() and typed.isdigit():
        return typed
    digits = strip_separators(typed)
    for char in digits:
        if not char.isdecimal():
            hint = " Did you mean the digit 0?" if char in "oO" else ""
            raise Invalid(
                "not_a_digit",
                f"{char!r} is not a digit. A code is five digits from 0 to 9.{hint}",
                params={"character": char},
            )
    if len(digits) != CODE_LENGTH:
        raise Invalid(
            "wrong_length",
            f"A code has 5 digits and this one has {len(digits)}. Keep any leading zeros.",
            params={"length": len(digits)},
        )
    return "".join(str(unicodedata.decimal(char)) for char in digits)
