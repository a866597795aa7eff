"""What anyone may know about a date's puzzle."""

from datetime import date
from typing import Any

from cipherday.rules.daily import days, stats
from cipherday.rules.instants import rfc3339
from cipherday.store import counters
from cipherday.usecases import allowances
from cipherday.usecases.players.timezones import zone
from cipherday.usecases.services import Services


def current(services: Services, timezone: str) -> dict[str, Any]:
    now, home = services.clock(), zone(timezone)
    day = days.local_date(now, home)
    return {
        "date": day.isoformat(),
        "number": days.puzzle_number(day),
        "timezone": timezone,
        "next_at": rfc3339(days.end_of_day(day, home)),
        "now": rfc3339(now),
    }


def results(services: Services, address: str, day: date) -> dict[str, Any]:
    allowances.count_call_without_session(services, address)
    score_sum, lost, distribution = counters.day_results(services.store.connection, day)
    won = sum(distribution)
    return {
        "date": day.isoformat(),
        "played": won + lost,
        "won": won,
        "distribution": distribution,
        "average_score": stats.average(score_sum, won + lost),
    }
