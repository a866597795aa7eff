"""IANA time zones, read from the tzdata package so that every host agrees on them."""

from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from re import fullmatch
from zoneinfo import ZoneInfo

from cipherday.errors import Invalid
from cipherday.rules.text import clean_line

_LONGEST_NAME = 64

ZONE_NAMES = {
    name.lower(): name
    for name in files("tzdata").joinpath("zones").read_text(encoding="ascii").split()
    if name not in ("Factory", "localtime")
}
_BY_CITY = {key.rpartition("/")[2]: name for key, name in sorted(ZONE_NAMES.items()) if "/" in key}


def parse_zone(typed: str) -> str:
    """The zone's name as IANA spells it."""
    text = clean_line(typed.strip()[:_LONGEST_NAME]).replace(" / ", "/")
    # A space stands for an underscore as typed, or for a plus sign left unescaped in a URL.
    for stand_in in "_+":
        if name := ZONE_NAMES.get(text.lower().replace(" ", stand_in)):
            return name
    near = _near_match(text.lower().replace(" ", "_"))
    raise Invalid(
        "unknown_timezone",
        f"{text!r} is not an IANA time zone. Use the form Area/City, such as America/New_York."
        + (f" Did you mean {near}?" if near else ""),
        params={"suggestion": near} if near else None,
    )


@cache
def zone(name: str) -> ZoneInfo:
    with files("tzdata").joinpath("zoneinfo", *name.split("/")).open("rb") as data:
        return ZoneInfo.from_file(data, key=name)


def _near_match(key: str) -> str | None:
    if offset := fullmatch(r"(?:utc|gmt)?_?([+_-])0?([0-9]{1,2})(?::?00)?", key):
        # The Etc zones count the other way round.
        return ZONE_NAMES.get(f"etc/gmt{'+' if offset[1] == '-' else '-'}{offset[2]}")
    typed = key.rpartition("/")[2]
    # Anyone can ask, so few cities are compared in full. One typo leaves either end intact.
    start, end = typed[:2], typed[-2:]
    alike = [city for city in _BY_CITY if city.startswith(start) or city.endswith(end)]
    cities = get_close_matches(typed, alike, n=1, cutoff=0.8)
    return _BY_CITY[cities[0]] if cities else None
