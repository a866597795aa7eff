"""A group's board for some days or for a calendar month."""

from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from cipherday.rules.daily import stats
from cipherday.rules.groups import leaderboard
from cipherday.rules.groups.group import require_member
from cipherday.store.players.game_ids import month_field
from cipherday.store.players.player import STATS, Player, totals_field
from cipherday.usecases import scheduling
from cipherday.usecases.groups import group_members
from cipherday.usecases.players.caller import Caller
from cipherday.usecases.players.people import person, throttled_list
from cipherday.usecases.players.profiles import today
from cipherday.usecases.services import Services


def for_days(
    services: Services, caller: Caller, group_id: str, last: date | None, count: int
) -> dict[str, Any]:
    last = last or today(services, caller.player)
    first = last - timedelta(days=count - 1)
    fields = list({month_field(first), month_field(last)})
    lines = _lines(services, caller.player.id, group_id, fields, lambda p: p.totals(first, last))
    return _view(first, last, lines)


def for_month(services: Services, caller: Caller, group_id: str, first: date) -> dict[str, Any]:
    last = first.replace(day=monthrange(first.year, first.month)[1])
    fields = [month_field(first), totals_field(first)]
    lines = _lines(services, caller.player.id, group_id, fields, lambda p: p.month_totals(first))
    return _view(first, last, lines)


def _lines(
    services: Services,
    viewer_id: str,
    group_id: str,
    fields: list[str],
    totals_of: Callable[[Player], leaderboard.Totals],
) -> list[leaderboard.Line]:
    group = group_members.found(services.store.groups.get(group_id))
    require_member(group, viewer_id)
    services.store.groups.renew(group_id)
    observers = set(group.observers)
    with throttled_list(services, viewer_id, len(group.members)):
        return [
            person(member, viewer_id)
            | totals_of(member)._asdict()
            | {"streak": stats.current_streak(member.stats, today(services, member))}
            for member in group_members.load(services, group_id, group.members, [STATS, *fields])
            if member.id not in observers
        ]


def _view(first: date, last: date, lines: list[leaderboard.Line]) -> dict[str, Any]:
    lists = {name: scheduling.with_pauses(rows) for name, rows in leaderboard.view(lines).items()}
    return {"first_date": str(first), "date": str(last), "days": (last - first).days + 1, **lists}
