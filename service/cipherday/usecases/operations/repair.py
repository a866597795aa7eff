"""After a restore: finishing what players did between the copying of one document and another.

A player's own lists are how deletion finds them, so no group, room or challenge may name someone
who does not list it.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from cipherday.rules.teams import Room
from cipherday.store.backend.json_repository import JsonRepository
from cipherday.store.backend.priority import Priority, writing_as
from cipherday.store.backup import bulk
from cipherday.store.players.player import ANSWERED, Entry, Player
from cipherday.usecases.challenges import challenge_results
from cipherday.usecases.groups import group_members
from cipherday.usecases.players import merging
from cipherday.usecases.players.people import load_many
from cipherday.usecases.rooms import room_lists
from cipherday.usecases.services import Services

T = TypeVar("T")

_DOCUMENTS_PER_LOAD = 20


@writing_as(Priority.DELETION)
def repair_references(services: Services) -> None:
    store = services.store
    for groups in _all(services, store.groups):
        named = {group_id: group.members for group_id, group in groups.items()}
        for group_id, player_id in _unlisted(services, named, lambda p: p.profile.groups):
            group_members.forget(services, group_id, {player_id})

    for challenges in _all(services, store.challenges):
        named = {id_: tuple(a.player_id for a in each.answers) for id_, each in challenges.items()}
        for challenge_id, player_id in _unlisted(services, named, lambda p: p.answered):
            challenge_results.withdraw(services, challenge_id, player_id)

    for rooms in _all(services, store.rooms):
        _add_missing_join_codes(services, list(rooms.values()))
        named = {room_id: tuple(_named_in(room)) for room_id, room in rooms.items()}
        for room_id, player_id in _unlisted(services, named, lambda p: p.profile.rooms):
            room_lists.erase_from(services, room_id, player_id)


def _all(services: Services, repository: JsonRepository[T]) -> Iterator[dict[str, T]]:
    for ids in bulk.batched(bulk.ids(services.store.connection, repository), _DOCUMENTS_PER_LOAD):
        loaded = zip(ids, repository.get_all(ids), strict=True)
        yield {item_id: value for item_id, value in loaded if value is not None}


def _unlisted(
    services: Services,
    named: dict[str, tuple[str, ...]],
    entries_of: Callable[[Player], Iterable[Entry]],
) -> set[tuple[str, str]]:
    """The pairs of a document and a player whom it names, but who is gone or does not list it."""
    pairs = {(item_id, player_id) for item_id, people in named.items() for player_id in people}
    for player in load_many(services, list({player_id for _, player_id in pairs}), [ANSWERED]):
        if player.merged_into:
            merging.after_naming(services, player.id)
        pairs -= {(entry.id, player.id) for entry in entries_of(player)}
    return pairs


def _named_in(room: Room) -> Iterator[str]:
    yield from (person.id for person in room.people)
    yield from (line.author_id for line in (*room.white.chat, *room.black.chat))
    if room.last_game:
        yield from _named_in(room.last_game)


def _add_missing_join_codes(services: Services, rooms: list[Room]) -> None:
    join_codes = services.store.join_codes
    room_ids = join_codes.get_all([room.join_code for room in rooms])
    for room, room_id in zip(rooms, room_ids, strict=True):
        if room_id is None:
            join_codes.add(room.join_code, room.id)
