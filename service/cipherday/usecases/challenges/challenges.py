"""Codes that one player sets for others."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from cipherday import limits
from cipherday.errors import NotFound
from cipherday.rules.instants import rfc3339
from cipherday.store.challenges import Challenge
from cipherday.store.players.player import Entry, Player
from cipherday.usecases import scheduling
from cipherday.usecases.challenges import challenge_results
from cipherday.usecases.ids import id_for
from cipherday.usecases.players.caller import Caller
from cipherday.usecases.players.player_lists import holds, too_many, undo_if_erased
from cipherday.usecases.services import Services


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
    return _view(challenge_id, stored)


def code_of(services: Services, challenge_id: str) -> str:
    return _live(services, challenge_id).code


def show(services: Services, player: Player, challenge_id: str) -> dict[str, Any]:
    challenge = _live(services, challenge_id)
    is_yours = holds(player.profile.challenges, challenge_id)
    answers = challenge_results.best_first(challenge) if is_yours else []
    (results,) = challenge_results.named(services, [answers], player.id)
    return _view(challenge_id, challenge) | {
        "is_yours": is_yours,
        "is_full": len(challenge.answers) >= limits.RESULTS_PER_CHALLENGE,
        "has_your_result": any(answer.player_id == player.id for answer in challenge.answers),
        "results": scheduling.with_pauses(results),
    }


def made_by(services: Services, player: Player) -> Iterator[dict[str, Any]]:
    """The player's live challenges, latest first, each with its best results."""
    made, best = [], []
    for challenge_id, each in challenge_results.load_live(
        services, player.profile.challenges[::-1]
    ):
        made.append(_own_view(challenge_id, each) | {"result_count": len(each.answers)})
        best.append(challenge_results.best_first(each)[: limits.RESULTS_IN_A_LIST])
    named = challenge_results.named(services, best, player.id)
    return scheduling.with_pauses(
        view | {"results": results} for view, results in zip(made, named, strict=True)
    )


def export(services: Services, player: Player) -> list[dict[str, Any]]:
    live = challenge_results.load_live(services, player.profile.challenges)
    return [_own_view(challenge_id, challenge) for challenge_id, challenge in live]


def _live(services: Services, challenge_id: str) -> Challenge:
    challenge = services.store.challenges.get(challenge_id)
    if challenge is None or challenge.expires_at < services.clock():
        raise NotFound(
            "challenge_not_found",
            "This challenge does not exist or has expired. Ask for a new link.",
        )
    return challenge


def _view(challenge_id: str, challenge: Challenge) -> dict[str, Any]:
    return {"id": challenge_id, "expires_at": rfc3339(challenge.expires_at)}


def _own_view(challenge_id: str, challenge: Challenge) -> dict[str, Any]:
    return _view(challenge_id, challenge) | {"code": challenge.code}
