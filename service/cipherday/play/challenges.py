"""Codes that one player sets for others."""

from typing import Any

from msgspec.structs import replace

from cipherday import limits
from cipherday.errors import NotFound
from cipherday.play.caller import Caller
from cipherday.play.ids import id_for
from cipherday.play.player_lists import holds, too_many, undo_if_erased
from cipherday.play.services import Services
from cipherday.rules.instants import rfc3339
from cipherday.store.challenges import Challenge
from cipherday.store.player import Entry, Player


def create(services: Services, caller: Caller, code: str) -> dict[str, Any]:
    challenge_id, now = id_for(services, caller), int(services.clock())

    def note(player: Player) -> None:
        profile = player.profile
        live = [
            entry for entry in profile.challenges if entry.since + limits.CHALLENGE_LIFETIME > now
        ]
        if holds(live, challenge_id):
            return
        if len(live) >= limits.CHALLENGES_PER_PLAYER:
            raise too_many(
                "too_many_challenges",
                f"You have {len(live)} challenges out. Wait for the oldest to expire.",
                limits.CHALLENGES_PER_PLAYER,
                live[0].since + limits.CHALLENGE_LIFETIME,
                now,
            )
        player.profile = replace(profile, challenges=(*live, Entry(challenge_id, now)))
        player.mark_active()

    player = services.store.players.update(caller.player, note, caller.receipt)
    challenge = Challenge(code, now + limits.CHALLENGE_LIFETIME)
    stored = services.store.challenges.add(challenge_id, challenge)
    undo_if_erased(services, player, lambda: services.store.challenges.delete(challenge_id))
    return {"id": challenge_id, "expires_at": rfc3339(stored.expires_at)}


def code_of(services: Services, challenge_id: str) -> str:
    challenge = services.store.challenges.get(challenge_id)
    if challenge is None or challenge.expires_at < services.clock():
        raise NotFound(
            "challenge_not_found",
            "This challenge does not exist or has expired. Ask for a new link.",
        )
    return challenge.code


def export(services: Services, player: Player) -> list[dict[str, Any]]:
    ids = [entry.id for entry in player.profile.challenges]
    return [
        {"id": challenge_id, "code": challenge.code, "expires_at": rfc3339(challenge.expires_at)}
        for challenge_id, challenge in zip(ids, services.store.challenges.get_all(ids), strict=True)
        if challenge
    ]
