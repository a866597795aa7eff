"""Checking the settings that a host chooses."""

from collections.abc import Sequence
from random import Random

from cipherday.errors import Invalid
from cipherday.rules.teams import chance, limits
from cipherday.rules.teams.state import Language, RoomSettings, TimerMode, Variant
from cipherday.rules.teams.words import own_words


def revised(
    current: RoomSettings,
    variant: Variant | None,
    timer: TimerMode | None,
    timer_seconds: int | None,
    language: Language | None,
    words: str | Sequence[str] | None,
    rng: Random | None,
) -> RoomSettings:
    """The settings with these changes. None keeps one, and empty `words` are the bundled ones."""
    if current.seed is not None:
        rng = chance.seeded(current.seed, "sample")
    settings = RoomSettings(
        variant=current.variant if variant is None else variant,
        timer=current.timer if timer is None else timer,
        timer_seconds=current.timer_seconds if timer_seconds is None else timer_seconds,
        language=current.language if language is None else language,
        own_words=current.own_words if words is None else own_words.parse(words, rng),
        seed=current.seed,
    )
    _require_timer_in_range(settings.timer_seconds)
    if settings.own_words or any(words or ()):
        _require_enough_words(settings)
    return settings


def _require_timer_in_range(seconds: int) -> None:
    low, high = limits.MIN_TIMER_SECONDS, limits.MAX_TIMER_SECONDS
    if not low <= seconds <= high:
        raise Invalid(
            "timer_out_of_range",
            f"Set the timer between {low} and {high} seconds.",
            pointer="/timer_seconds",
            params={"min": low, "max": high},
        )


def _require_enough_words(settings: RoomSettings) -> None:
    count = len(settings.own_words)
    needed = limits.KEYWORDS_PER_TEAM * len(settings.coding_teams)
    if count < needed:
        raise Invalid(
            "too_few_words",
            f"A game needs {needed} different words and this list has {count}. "
            f"Add {needed - count} more, separated by commas or line breaks.",
            pointer="/words",
            params={"count": count, "needed": needed},
        )
