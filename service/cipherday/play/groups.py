"""Groups of friends and their boards.

A group lists its members and nothing else. Boards are read from the members' own documents,
so a rename or a deletion shows at once and a move never writes to a group.
"""

from datetime import date, timedelta
from typing import Any

from msgspec.structs import replace

from cipherday import limits
from cipherday.errors import Forbidden, Invalid, NotFound
from cipherday.play import game_ids
from cipherday.play.caller import Caller
from cipherday.play.ids import id_for
from cipherday.play.player_lists import holds, undo_if_erased, without
from cipherday.play.profiles import display_name, today
from cipherday.play.services import Services
from cipherday.rules.daily import board
from cipherday.store.document import Receipt
from cipherday.store.groups import Group
from cipherday.store.player import PROFILE, Entry, Player, month_field

GroupView = dict[str, Any]


def create(services: Services, caller: Caller, name: str) -> GroupView:
    group_id = id_for(services, caller)
    player = _note_membership(services, caller.player, group_id, caller.receipt)
    # A repeat of the request must not bring back a group that the player has left since.
    if holds(player.profile.groups, group_id):
        services.store.groups.add(group_id, Group(name, (player.id,)))
        undo_if_erased(services, player, lambda: remove_member(services, group_id, player.id))
    return _view(group_id, _found(services.store.groups.get(group_id)), player.id)


def show(services: Services, caller: Caller, group_id: str) -> GroupView:
    return _view(group_id, _found(services.store.groups.get(group_id)), caller.player.id)


def mine(services: Services, caller: Caller) -> list[GroupView]:
    return memberships(services, caller.player)


def memberships(services: Services, player: Player) -> list[GroupView]:
    ids = [entry.id for entry in player.profile.groups]
    return [
        _view(group_id, group, player.id)
        for group_id, group in zip(ids, services.store.groups.get_all(ids), strict=True)
        if group and player.id in group.members
    ]


def join(services: Services, caller: Caller, group_id: str) -> GroupView:
    player = caller.player
    repository = services.store.groups

    def admit(group: Group) -> Group:
        if player.id in group.members:
            return group
        members = group.members
        if len(members) >= limits.MEMBERS_PER_GROUP:
            members = tuple(member.id for member in _members(services, group, []))
        if len(members) >= limits.MEMBERS_PER_GROUP:
            raise Invalid(
                "group_full",
                f"This group has {len(members)} members, the most allowed. Start another one.",
                params={"limit": limits.MEMBERS_PER_GROUP},
            )
        return replace(group, members=(*members, player.id))

    document = repository.load(group_id)
    # A dry run, so that a refusal leaves the player as they were.
    admit(_found(repository.value(document)))
    _note_membership(services, player, group_id)
    group = _found(repository.update(document, admit, caller.receipt))
    undo_if_erased(services, player, lambda: remove_member(services, group_id, player.id))
    return _view(group_id, group, player.id)


def leave(services: Services, caller: Caller, group_id: str) -> None:
    def forget(player: Player) -> None:
        profile = player.profile
        player.profile = replace(profile, groups=without(profile.groups, group_id))

    player = caller.player
    group = remove_member(services, group_id, player.id, caller.receipt)
    # A repeat of the request changes nothing, and they may have joined again since.
    if group is None or player.id not in group.members:
        services.store.players.update(player, forget)


def remove_member(
    services: Services, group_id: str, player_id: str, receipt: Receipt | None = None
) -> Group | None:
    """The last one out deletes the group."""

    def remove(group: Group) -> Group | None:
        members = tuple(member for member in group.members if member != player_id)
        return replace(group, members=members) if members else None

    return services.store.groups.update(services.store.groups.load(group_id), remove, receipt)


def leaderboard(
    services: Services, caller: Caller, group_id: str, last_day: date | None, day_count: int
) -> dict[str, Any]:
    viewer = caller.player
    group = _found(services.store.groups.get(group_id))
    if viewer.id not in group.members:
        raise Forbidden("not_a_member", "Only members see this board. Join the group first.")
    services.store.groups.renew(group_id)
    last_day = last_day or today(services, viewer)
    days = [last_day - timedelta(days=back) for back in range(day_count)]
    members = [
        board.Member(
            display_name(member),
            member.id == viewer.id,
            [game for day in days if (game := member.game(game_ids.dated(member.id, day)))],
        )
        for member in _members(services, group, days)
    ]
    return {"date": last_day.isoformat(), "days": day_count, **board.view(members)}


def _members(services: Services, group: Group, days: list[date]) -> list[Player]:
    """The members who have not expired, with their games of these days loaded."""
    return services.store.players.load_all(group.members, (PROFILE, *set(map(month_field, days))))


def _note_membership(
    services: Services, player: Player, group_id: str, receipt: Receipt | None = None
) -> Player:
    def note(player: Player) -> None:
        profile, now = player.profile, int(services.clock())
        kept = profile.groups
        if holds(kept, group_id):
            return
        if len(kept) >= limits.GROUPS_PER_PLAYER:
            joined = {group["id"] for group in memberships(services, player)}
            # A very recent entry may be a join that is still under way.
            kept = tuple(k for k in kept if k.id in joined or now - k.since < limits.MINUTE)
        if len(kept) >= limits.GROUPS_PER_PLAYER:
            raise Invalid(
                "too_many_groups",
                f"You are in {len(kept)} groups, the most allowed. Leave one first.",
                params={"limit": limits.GROUPS_PER_PLAYER},
            )
        player.profile = replace(profile, groups=(*kept, Entry(group_id, now)))
        player.mark_active()

    return services.store.players.update(player, note, receipt)


def _found(group: Group | None) -> Group:
    if group is None:
        raise NotFound("group_not_found", "There is no such group. Ask a member for the link.")
    return group


def _view(group_id: str, group: Group, viewer_id: str) -> GroupView:
    return {
        "id": group_id,
        "name": group.name,
        "member_count": len(group.members),
        "is_member": viewer_id in group.members,
    }
