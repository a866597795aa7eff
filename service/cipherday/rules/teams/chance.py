"""Where a room's chance comes from: the server's random source, or the room's seed."""

from random import Random

from cipherday.rules.teams.state import Room


def source(room: Room, rng: Random, *occasion: object) -> Random:
    """The source for one draw. In a seeded room it depends on the seed and the occasion alone."""
    return rng if room.settings.seed is None else seeded(room.settings.seed, *occasion)


def seeded(seed: str, *occasion: object) -> Random:
    """A source of its own for each occasion, so that no draw shifts a later one."""
    return Random(":".join(map(str, (*occasion, seed))))
