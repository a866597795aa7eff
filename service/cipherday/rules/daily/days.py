"""Which puzzle belongs to which moment, and which code to which puzzle."""

import hashlib
import hmac
from datetime import date, datetime, time, timedelta, tzinfo

from cipherday.rules.daily.colouring import code_from_number

FIRST_DAY = date(2026, 1, 1)
GRACE_SECONDS = 3 * 3600


def local_date(now: float, zone: tzinfo) -> date:
    return datetime.fromtimestamp(now, zone).date()


def end_of_day(day: date, zone: tzinfo) -> int:
    """The next midnight: the end of its gap if it is skipped, its first pass if repeated."""
    return int(datetime.combine(day + timedelta(days=1), time(), zone).timestamp())


def end_of_grace(day: date, zone: tzinfo) -> int:
    """The last instant at which a daily game can be decided and still count."""
    return end_of_day(day, zone) + GRACE_SECONDS


def puzzle_number(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def daily_code(server_secret: bytes, day: date) -> str:
    digest = hmac.digest(server_secret, f"daily:{day}".encode(), "sha256")
    return code_from_number(int.from_bytes(digest))


def seeded_code(seed: str) -> str:
    """A seed's code. No server secret goes into it, so it tells nothing about a daily code."""
    digest = hashlib.sha256(f"practice:{seed}".encode()).digest()
    return code_from_number(int.from_bytes(digest))
