"""Each date's code. It is stored when first dealt, so no change of secret can alter it."""

import logging
from collections.abc import Iterator
from datetime import UTC, date, timedelta
from functools import cache

from cipherday import limits
from cipherday.rules.daily import days
from cipherday.store.backend.priority import Priority, writing_as
from cipherday.store.players import packing
from cipherday.store.players.player import month_field
from cipherday.usecases import scheduling
from cipherday.usecases.server_secret import server_secret
from cipherday.usecases.services import Services

# Stored beside the dates once those of format 1, which kept no codes, have been recovered.
_RECOVERED = "recovered"
_PLAYERS_READ = 1000
_FURTHEST_ZONE_AHEAD = 14 * limits.HOUR

log = logging.getLogger(__name__)


def deal(services: Services, day: date) -> str:
    codes, drawn = services.store.daily_codes, days.daily_code(server_secret(services), day)
    code = codes.get(str(day))
    if code is None:
        recover_earlier_codes(services)
        code = codes.add(str(day), drawn)
    if code != drawn and day in _recent_days(services):
        _warn_of_another_secret()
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


def check_at_start(services: Services) -> None:
    recover_earlier_codes(services)
    if secret_has_changed(services):
        _warn_of_another_secret()


@writing_as(Priority.ESSENTIAL)
def recover_earlier_codes(services: Services) -> None:
    """Once, from players' own games. In a large store, the secret stands in for those not read."""
    codes, players = services.store.daily_codes, services.store.players
    if codes.get(_RECOVERED):
        return
    player_ids, is_everyone = players.some_ids(_PLAYERS_READ)
    if not player_ids:
        return
    dates = list(_dates_so_far(services))
    found: dict[date, str] = {}
    for month in {day.replace(day=1) for day in dates}:
        for batch in scheduling.batches(player_ids, 20):
            for player in players.load_all(batch, [month_field(month)]):
                for day, record in player.days_played(month):
                    if day not in found:
                        found[day] = packing.unpack(record, "", day, None).secret
    if not is_everyone or services.settings.redis_cluster:
        secret = server_secret(services)
        found = {day: days.daily_code(secret, day) for day in dates} | found
    for day, code in found.items():
        codes.add(str(day), code)
    codes.add(_RECOVERED, str(_latest_day(services)))


def _latest_day(services: Services) -> date:
    return days.local_date(services.clock() + _FURTHEST_ZONE_AHEAD, UTC)


def _recent_days(services: Services) -> list[date]:
    """Every date that is today somewhere, latest first."""
    return [_latest_day(services) - timedelta(days=back) for back in range(3)]


def _dates_so_far(services: Services) -> Iterator[date]:
    for offset in range(days.puzzle_number(_latest_day(services))):
        yield days.FIRST_DAY + timedelta(days=offset)


@cache
def _warn_of_another_secret() -> None:
    log.warning(
        "A recent code was dealt under another CIPHERDAY_SECRET. Dates keep the codes that they "
        "were dealt. Unless you have just changed it, give every instance the same secret."
    )
