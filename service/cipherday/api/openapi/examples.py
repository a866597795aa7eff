"""Examples for the OpenAPI document. The big ones are played through the rules, so they hold."""

from datetime import UTC, date, datetime
from random import Random
from typing import Any

from msgspec.structs import replace

from cipherday.rules import teams
from cipherday.rules.daily import moves
from cipherday.rules.daily.game import Game, Joker, Mode
from cipherday.rules.daily.view import view

_NOW = datetime(2027, 3, 1, 8, tzinfo=UTC).timestamp()
_WORDS = "anchor, honey, volcano, piano, lantern, glacier, saddle, comet"
_IDS = ("k3xq7mfa2wzd5hnb", "c2vn6rte4yhs7gad", "z5bu3kpw6mde2fjx", "h7ya4cqs2tnr5wle")

# By status: what it means, and the code and detail of an example.
PROBLEMS = {
    400: ("The request cannot be read.", "malformed_json", "The body is not valid JSON: …"),
    401: ("There is no valid session.", "no_session", "There is no valid session. …"),
    403: ("Not the caller's role or origin.", "not_host", "Only the host can do this. …"),
    404: ("No such thing, for this player.", "game_not_found", "You have no game with this id. …"),
    409: ("Not possible in this state.", "repeated_guess", "You have played this guess already. …"),
    413: ("The body is over 64 KiB.", "body_too_large", "The body is over 64 KiB. Send less."),
    415: ("The body is not declared as JSON.", "unsupported_media_type", "The body is not …"),
    422: (
        "A value is not acceptable.",
        "wrong_length",
        "A code has 5 digits and this one has 4. …",
    ),
    429: ("A limit that waiting will lift.", "rate_limited", "Too many requests: …"),
    500: ("A fault in the service.", "internal_error", "The service failed. …"),
    503: (
        "Send the request again later.",
        "store_unavailable",
        "The game store is not answering. …",
    ),
}


def by_schema() -> dict[str, Any]:
    """Examples of the big replies, and of the requests whose fields do not all go together."""
    return {
        "Game": _game(),
        "Room": _room(),
        "NewGame": {"mode": "daily"},
        "NewSession": {"timezone": "Europe/Paris"},
        "RoomOptions": {"variant": "teams", "timer": "advisory"},
    }


def _game() -> dict[str, Any]:
    game = Game(id="2027-03-01-k3xq7mfa", mode=Mode.DAILY, date=date(2027, 3, 1), secret="75370")
    return view(replace(moves.guess(game, "01234", _NOW), jokers=(Joker(1, 2),)))


def _room() -> dict[str, Any]:
    room = teams.create(
        "w4hd6sye3nfc2kpa", "K7MQ4D", _IDS[0], "Player K3XQ", words=_WORDS, now=_NOW
    )
    for seat, player_id in enumerate(_IDS):
        name = f"Player {player_id[:4].upper()}"
        room = teams.take_seat(room, player_id, name, "black" if seat % 2 else "white")
    room = teams.start(room, _IDS[0], Random(1))
    return {**teams.view(room, _IDS[0]), "url": f"https://example.org/teams/{room.id}"}
