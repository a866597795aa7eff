"""The results that a challenge's maker sees.

The player's entry is saved with the deciding move and the result after it, so that their deletion
finds every result.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from cipherday import limits
from cipherday.rules.daily.game import Game, Result
from cipherday.rules.daily.scoring import outcome
from cipherday.store.challenges import Answer, Challenge
from cipherday.store.players.player import Entry, Player
from cipherday.usecases import scheduling
from cipherday.usecases.players.people import load_many, person, throttled_list
from cipherday.usecases.players.player_lists import holds, undo_if_erased
from cipherday.usecases.services import Services

_CHALLENGES_PER_LOAD = 5


def add_entry(player: Player, challenge_id: str, now: float) -> None:
    """List a challenge as answered, unless it is the player's own or the list is full."""
    live = [entry for entry in player.answered if entry.since + limits.CHALLENGE_LIFETIME > now]
    is_known = holds(live, challenge_id) or holds(player.profile.challenges, challenge_id)
    if not is_known and len(live) < limits.ANSWERED_CHALLENGES_PER_PLAYER:
        player.answered = (*live, Entry(challenge_id, int(now)))


def report(services: Services, player: Player, challenge_id: str, game: Game) -> None:
    """Give the challenge a player's result. Their first stands, so a repeat changes nothing."""

    def add(challenge: Challenge) -> Challenge:
        answers = challenge.answers
        if len(answers) >= limits.RESULTS_PER_CHALLENGE or _answer_of(player.id, challenge):
            return challenge
        return replace(challenge, answers=(*answers, Answer(player.id, outcome(game), game.hard)))

    if holds(player.answered, challenge_id):
        repository = services.store.challenges
        repository.update(repository.load(challenge_id), add)
        undo_if_erased(services, player, lambda: withdraw(services, challenge_id, player.id))


def withdraw(services: Services, challenge_id: str, player_id: str) -> None:
    def drop(challenge: Challenge) -> Challenge:
        others = tuple(answer for answer in challenge.answers if answer.player_id != player_id)
        return replace(challenge, answers=others)

    repository = services.store.challenges
    repository.update(repository.load(challenge_id), drop)


def best_first(challenge: Challenge) -> list[Answer]:
    return sorted(challenge.answers, key=lambda answer: -answer.outcome.score)


def named(
    services: Services, lists: Sequence[Sequence[Answer]], viewer_id: str
) -> list[list[dict[str, Any]]]:
    """Each list with its players' present names, less those who have expired."""
    ids = list({answer.player_id for answers in lists for answer in answers})
    with throttled_list(services, viewer_id, sum(map(len, lists))):
        people = {player.id: person(player, viewer_id) for player in load_many(services, ids)}
    return [
        [people[each.player_id] | _view(each) for each in answers if each.player_id in people]
        for answers in lists
    ]


def export(services: Services, player: Player) -> list[dict[str, Any]]:
    return [
        {"challenge": challenge_id, **_view(answer)}
        for challenge_id, challenge in load_live(services, player.answered)
        if (answer := _answer_of(player.id, challenge))
    ]


def load_live(services: Services, entries: Sequence[Entry]) -> Iterator[tuple[str, Challenge]]:
    for ids in scheduling.batches([entry.id for entry in entries], _CHALLENGES_PER_LOAD):
        for challenge_id, found in zip(ids, services.store.challenges.get_all(ids), strict=True):
            if found and found.expires_at >= services.clock():
                yield challenge_id, found


def _answer_of(player_id: str, challenge: Challenge) -> Answer | None:
    return next((answer for answer in challenge.answers if answer.player_id == player_id), None)


def _view(answer: Answer) -> dict[str, Any]:
    won, tries, jokers, score = answer.outcome
    result = Result.WON if won else Result.LOST
    return {"result": result, "tries": tries, "jokers": jokers, "score": score, "hard": answer.hard}
