"""What a player may see of their game."""

from typing import Any

from msgspec.structs import asdict

from cipherday.rules.daily.colouring import GREEN, GREY, ORANGE, Colour, colour
from cipherday.rules.daily.days import puzzle_number
from cipherday.rules.daily.game import TRIES, Game, Mode, Result, Status
from cipherday.rules.daily.moves import open_moves
from cipherday.rules.daily.scoring import Score, score
from cipherday.rules.instants import rfc3339

_SQUARES = {GREEN: "🟩", ORANGE: "🟧", GREY: "⬜"}

_Rows = list[dict[str, Any]]


def view(game: Game) -> dict[str, Any]:
    rows = [{"guess": guess, "colours": colour(game.secret, guess)} for guess in game.guesses]
    points = score(game)
    return {
        "id": game.id,
        "mode": game.mode,
        "date": game.date and game.date.isoformat(),
        "number": game.date and puzzle_number(game.date),
        "challenge": game.challenge,
        "hard": game.hard,
        "status": game.status,
        "result": game.result,
        "tries_left": TRIES - game.tries,
        "guesses": rows,
        "keypad": _keypad(game),
        "jokers": [
            {"position": at, "digit": game.secret[at], "rows_before": rows_before}
            for rows_before, at in game.jokers
        ],
        "moves": open_moves(game),
        "started_at": None if game.started_ms is None else rfc3339(game.started_ms // 1000),
        "score": points and asdict(points),
        "solution": game.secret if game.status is Status.FINISHED else None,
        "share": points and _share_text(game, rows, points),
    }


def _keypad(game: Game) -> dict[str, Colour]:
    """A played digit that is in the secret has earned at least one orange or green."""
    keys = dict.fromkeys("".join(game.guesses), GREY)
    for digit in keys.keys() & game.secret:
        keys[digit] = ORANGE
    for position in game.known_positions:
        keys[game.secret[position]] = GREEN
    return dict(sorted(keys.items()))


def _share_text(game: Game, rows: _Rows, points: Score) -> str:
    title = ["Cipherday"]
    if game.date:
        title.append(f"#{puzzle_number(game.date)}")
    if game.mode is not Mode.DAILY:
        title.append(game.mode)
    tries = game.tries if game.result is Result.WON else "X"
    title.append(f"{tries}/{TRIES}{'*' if game.hard else ''} · {points.total} points")
    if game.paid_jokers:
        title.append("🃏" * len(game.paid_jokers))
    grid = ["".join([_SQUARES[shade] for shade in row["colours"]]) for row in rows[:TRIES]]
    return "\n".join((" ".join(title), *grid))
