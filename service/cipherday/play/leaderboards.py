"""A group's board for some days or for a calendar month."""

from calendar import monthrange
from datetime import date, timedelta
from typing import Any

from cipherday.play import group_members
from cipherday.play.caller import Caller
from cipherday.play.profiles import person, today
from cipherday.play.services import Services
from cipherday.rules.daily import board, stats
from cipherday.rules.daily.group import require_member
from cipherday.store.player import STATS, month_field


def for_days(
    services: Services, caller: Caller, group_id: str, last: date | None, count: int
) -> dict[str, Any]:
    last = last or today(services, caller.player)
    return _board(services, caller.player.id, group_id, last - timedelta(days=count - 1), last)


def for_month(services: Services, caller: Caller, group_id: str, first: date) -> dict[str, Any]:
    last = first.replace(day=monthrange(first.year, first.month)[1])
    return _board(services, caller.player.id, group_id, first, last)


def _board(
    services: Services, viewer_id: str, group_id: str, first: date, last: date
) -> dict[str, Any]:
    group = group_members.found(services.store.groups.get(group_id))
    require_member(group, viewer_id)
    services.store.groups.renew(group_id)
    fields, observers = {STATS, month_field(first), month_field(last)}, set(group.observers)
    with group_members.rationed(services, viewer_id, group):
        lines = [
            person(member, viewer_id)
            | board.totals(member.counted_outcomes(first, last))
            | {"streak": stats.current_streak(member.stats, today(services, member))}
            for member in group_members.load(services, group_id, group.members, [*fields])
            if member.id not in observers
        ]
    return {
        "first_date": first.isoformat(),
        "date": last.isoformat(),
        "days": (last - first).days + 1,
        **board.view(lines),
    }
