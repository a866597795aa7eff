"""Each date's code. It is stored when first dealt, so no change of secret can alter it."""

import logging
from datetime import UTC, date, timedelta
from functools import lru_cache

from cipherday import limits
from cipherday.rules.daily import days
from cipherday.usecases.server_secret import server_secret
from cipherday.usecases.services import Services

_FURTHEST_ZONE_AHEAD = 14 * limits.HOUR

log = logging.getLogger(__name__)


def deal(services: Services, day: date) -> str:
    codes, drawn = services.store.daily_codes, days.daily_code(server_secret(services), day)
    code = codes.get(str(day)) or codes.add(str(day), drawn)
    if code != drawn and day in _recent_days(services):
        warn_of_another_secret(services)
    return code


def secret_has_changed(services: Services) -> bool:
    """Whether the latest code of the last few days was dealt under another secret."""
    recent = _recent_days(services)
    for day, code in zip(
        recent, services.store.daily_codes.get_all([*map(str, recent)]), strict=True
    ):
        if code:
            return code != days.daily_code(server_secret(services), day)
    return False


def _latest_day(services: Services) -> date:
    return days.local_date(services.clock() + _FURTHEST_ZONE_AHEAD, UTC)


def _recent_days(services: Services) -> list[date]:
    """Every date that is today somewhere, latest first."""
    return [_latest_day(services) - timedelta(days=back) for back in range(3)]


@lru_cache(maxsize=1)
def warn_of_another_secret(services: Services) -> None:
    """Log the warning once for each instance."""
    log.warning(
        "A recent code was dealt under another CIPHERDAY_SECRET. Dates keep the codes that they "
        "were dealt. Unless you have just changed it, give every instance the same secret."
    )
