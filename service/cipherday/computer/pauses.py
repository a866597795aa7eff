"""How a computer shares its thread."""

from collections.abc import Callable

# Called between steps of about a millisecond at most, so that the caller can let other work run.
Pause = Callable[[], None]


def carry_on() -> None:
    """The pause of a caller that shares its thread with nobody."""
