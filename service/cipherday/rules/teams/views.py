"""A room as one viewer may know it, built by listing what they may see."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TypeVar

from cipherday.rules.teams import limits
from cipherday.rules.teams.moves import View, open_moves, waiting_for
from cipherday.rules.teams.state import Member, Room, Side, Team, Turn

_Item = TypeVar("_Item")
_People = dict[str | None, View]

_NO_SIDE = Side()


def view(room: Room, viewer_id: str | None) -> View:
    """It depends on no clock, and does not change when only hidden things do."""
    return private_view(room, public_view(room), viewer_id)


def public_view(room: Room) -> View:
    """The part that is the same for everyone, so that many viewers can share the work."""
    people: _People = {m.id: {"id": m.id, "name": m.name} for m in room.members}
    settings, result = room.settings, room.result
    return {
        "id": room.id,
        "join_code": room.join_code,
        "variant": settings.variant,
        "settings": {
            "timer": settings.timer,
            "timer_seconds": settings.timer_seconds,
            "language": settings.language,
            "own_words": bool(settings.own_words),
        },
        "phase": room.phase,
        "game": room.games_dealt,
        "round": len(room.rounds),
        "max_rounds": settings.max_rounds,
        "host": people.get(room.host_id),
        "host_claim": _host_claim(room, people),
        "teams": {"white": _team(room, "white", people), "black": _team(room, "black", people)},
        "spectators": [people[member.id] for member in room.members if member.team is None],
        "shown_clues": _shown_clues(room),
        "rounds": _history(room, people),
        "deadline": None if room.clue_deadline is None else _instant(room.clue_deadline),
        "waiting_for": waiting_for(room),
        "result": {"winner": result.winner, "reason": result.reason} if result else None,
    }


def private_view(room: Room, public: View, viewer_id: str | None) -> View:
    viewer = room.member(viewer_id)
    team = viewer.team if viewer else None
    # Every secret below comes through the viewer's own team, side or turn.
    own_side = room.side(team) if team else _NO_SIDE
    team_turn = room.turn(team) if team else None
    own_turn = team_turn if team_turn and team_turn.encryptor_id == viewer_id else None
    secret_turn = own_turn if own_turn and not own_turn.revealed else None
    return {
        **public,
        "you": {
            "id": viewer_id,
            "team": team,
            "is_host": viewer is not None and viewer_id == room.host_id,
            "is_encryptor": own_turn is not None,
            "is_muted": secret_turn is not None,
            "keywords": _listed(own_side.keywords),
            "code": list(own_turn.code) if own_turn else None,
        },
        "drafts": {
            "clues": _listed(secret_turn.clue_draft) if secret_turn else None,
            "guess": _listed(own_side.guess_draft),
            "keywords": _listed(own_side.keyword_draft),
        },
        "sent": {
            "clues": _listed(secret_turn.clues) if secret_turn else None,
            "guess": _listed(room.sent_guess(team)) if team else None,
            "keywords": None if room.result else _listed(own_side.keyword_guess),
        },
        "chat": _chat(own_side, viewer) if viewer else [],
        "moves": open_moves(room, viewer_id, public["waiting_for"]),
    }


def _team(room: Room, team: Team, people: _People) -> View:
    side, turn, player_ids = room.side(team), room.turn(team), room.player_ids(team)
    disclosed = side if room.phase == "finished" else _NO_SIDE
    return {
        "players": [people[id_] for id_ in player_ids],
        "interceptions": side.interceptions,
        "miscommunications": side.miscommunications,
        "encryptor": turn.encryptor_id if turn and turn.encryptor_id in player_ids else None,
        "vacant_seats": room.vacant_seats(team),
        "notes": _notes(room, team),
        "keywords": _listed(disclosed.keywords),
        "keyword_guess": _listed(disclosed.keyword_guess),
        "keywords_found": disclosed.keywords_found,
    }


def _notes(room: Room, team: Team) -> list[list[str]]:
    notes: list[list[str]] = [[] for _ in range(limits.KEYWORDS_PER_TEAM)]
    for played in room.rounds:
        turn = played.turn(team)
        if turn and turn.revealed and turn.clues:
            for index, clue in enumerate(turn.clues):
                if clue:
                    notes[turn.code[index] - 1].append(clue)
    return notes


def _shown_clues(room: Room) -> View | None:
    target = room.target
    if target is None or (turn := room.turn(target)) is None:
        return None
    return {"team": target, "clues": list(turn.clues or ()), "timed_out": turn.timed_out}


def _history(room: Room, people: _People) -> list[View]:
    return [
        {
            "round": number,
            "white": _revealed(played.white, people),
            "black": _revealed(black, people)
            if (black := played.black) and black.revealed
            else None,
        }
        for number, played in enumerate(room.rounds, start=1)
        if played.white.revealed
    ]


def _revealed(turn: Turn, people: _People) -> View:
    return {
        "encryptor": people.get(turn.encryptor_id),
        "clues": [*(turn.clues or ())],
        "timed_out": turn.timed_out,
        "code": [*turn.code],
        "own_guess": [*(turn.own_guess or ())],
        "rival_guess": [*turn.rival_guess] if turn.rival_guess else None,
        "intercepted": turn.intercepted,
        "miscommunicated": turn.miscommunicated,
    }


def _chat(side: Side, viewer: Member) -> list[View]:
    return [
        {
            "id": line.id,
            "author": {"id": line.author_id, "name": line.author_name},
            "text": line.text,
        }
        for line in side.chat
        if line.id > viewer.reads_chat_after
    ]


def _host_claim(room: Room, people: _People) -> View | None:
    claim = room.host_claim
    if claim is None:
        return None
    return {"player": people[claim.claimant_id], "passes_at": _instant(claim.passes_at)}


def _listed(items: Sequence[_Item] | None) -> list[_Item] | None:
    return list(items) if items else None


def _instant(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
