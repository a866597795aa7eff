"""Opening, finding and reading rooms of the team game, and applying their moves."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from cipherday import limits
from cipherday.errors import NotFound
from cipherday.play import room_lists, spoken_codes
from cipherday.play.caller import Caller
from cipherday.play.ids import id_for
from cipherday.play.player_lists import holds, undo_if_erased
from cipherday.play.profiles import display_name
from cipherday.play.services import Services
from cipherday.rules import teams
from cipherday.rules.teams import Room, View
from cipherday.store.document import Document

_JOIN_CODE_LENGTH = 6


def create(services: Services, caller: Caller, settings: dict[str, Any]) -> View:
    room_id = id_for(services, caller)
    player, room = caller.player, services.store.rooms.get(room_id)
    if room is None:
        room = teams.create(
            room_id, "", player.id, display_name(player), now=services.clock(), **settings
        )
        player = room_lists.note(services, player, room_id, caller.receipt)
        # A repeat of the request must not bring back a room that has made way for others.
        if not holds(player.profile.rooms, room_id):
            raise _not_found()
        room = services.store.rooms.add(
            room_id, replace(room, join_code=_claim_code(services, room_id))
        )
        undo_if_erased(
            services, player, lambda: room_lists.erase_from(services, room_id, player.id)
        )
    return teams.view(room, player.id)


def show(services: Services, caller: Caller, room_id: str) -> View:
    return teams.view(settled(services, services.store.rooms.load(room_id)), caller.player.id)


def mine(services: Services, caller: Caller) -> list[View]:
    return room_lists.views(services, caller.player)


def find(services: Services, caller: Caller, address: str, typed_code: str) -> View:
    def by_code(code: str) -> Room:
        room_id = services.store.join_codes.get(code)
        room = services.store.rooms.get(room_id) if room_id else None
        if room is None:
            raise NotFound(
                "unknown_join_code",
                "No room has this code. Check it with the host, or use the link.",
            )
        return teams.settle(room, services.clock())

    room = spoken_codes.look_up(services, typed_code, limits.WRONG_ROOM_CODES, address, by_code)
    return teams.view(room, caller.player.id)


def move(
    services: Services,
    caller: Caller,
    room_id: str,
    rule: Callable[..., Room],
    *args: Any,
    **kwargs: Any,
) -> View:
    """Apply `rule(room, player's id, *args, **kwargs)`."""
    rooms, player_id = services.store.rooms, caller.player.id
    room = rooms.update(
        rooms.load(room_id), lambda room: rule(room, player_id, *args, **kwargs), caller.receipt
    )
    return teams.view(_found(room), player_id)


def join(
    services: Services, caller: Caller, room_id: str, rule: Callable[..., Room], *args: Any
) -> View:
    """Apply `rule(room, player's id, player's name, *args)`, which may add them to the room."""
    rooms, player = services.store.rooms, caller.player

    def admit(room: Room) -> Room:
        return rule(room, player.id, display_name(player), *args)

    document = rooms.load(room_id)
    is_repeat = caller.receipt and document.find_receipt(caller.receipt.key)
    if not is_repeat and not holds(player.profile.rooms, room_id):
        # A dry run, so that a refusal leaves the player's list as it was.
        admit(teams.settle(_found(rooms.value(document)), services.clock()))
        player = room_lists.note(services, player, room_id)
    room = _found(rooms.update(document, admit, caller.receipt))
    undo_if_erased(services, player, lambda: room_lists.erase_from(services, room_id, player.id))
    return teams.view(room, player.id)


def settled(services: Services, document: Document) -> Room:
    """The room once past deadlines are applied. That is saved first: no late move may undo it."""
    room = _found(services.store.rooms.value(document))
    if teams.settle(room, services.clock()) is room:
        return room
    return _found(services.store.rooms.update(document, lambda room: room))


def _claim_code(services: Services, room_id: str) -> str:
    while True:
        code = spoken_codes.draw(services.rng, _JOIN_CODE_LENGTH)
        if services.store.join_codes.add(code, room_id) == room_id:
            return code


def _found(room: Room | None) -> Room:
    if room is None:
        raise _not_found()
    return room


def _not_found() -> NotFound:
    return NotFound(
        "room_not_found", "This room does not exist or has expired. Ask the host for a new link."
    )
