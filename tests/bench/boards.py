"""Boards of 1,000 members who each played all 31 days of a month."""

from datetime import date
from functools import partial
from random import Random

from cipherday import limits
from cipherday.rules.daily import moves
from cipherday.rules.daily.colouring import code_from_number
from cipherday.rules.daily.game import TRIES, Game, Mode
from cipherday.store.backend.document import Document
from cipherday.store.players.player import Player
from tests.bench import long_work, population
from tests.bench.rig import serving

_MONTH = "2026-01"
_AT_ONCE = 10


def _game(day, rng):
    """Random rows and time. One game in ten is lost, and one win in four has a joker."""
    secret, *misses = map(code_from_number, rng.sample(range(100_000), TRIES + 1))
    game, now = Game(id="", mode=Mode.DAILY, date=date(2026, 1, day), secret=secret), 10**9
    is_lost = rng.random() < 0.1
    for miss in misses[: TRIES if is_lost else rng.randint(3, 5)]:
        game = moves.guess(game, miss, now)
    if not is_lost:
        if rng.random() < 0.25 and "joker" in moves.open_moves(game):
            game = moves.take_joker(game, now, rng)
        game = moves.guess(game, secret, now + rng.randint(30, 600))
    return game


def _add_community(redis):
    numbers, rng, fields = range(limits.MEMBERS_PER_GROUP), Random(1), population.player_fields(31)
    for number in numbers:
        player = Player(Document("", None, {_MONTH: None}))
        for day in range(1, 32):
            player.save_game(_game(day, rng))
        population.add_players(redis, [number], fields | player.document.changes)
    return f"/groups/{population.add_group(redis, numbers)}/leaderboard"


def measure():
    with serving(**long_work.SETTINGS) as service:
        board = _add_community(service.redis.client)
        month, week = f"{board}?month={_MONTH}", f"{board}?date={_MONTH}-31&days=7"
        entries = service.client(population.token(0)).call("GET", month)["entries"]
        assert [entry["played"] for entry in entries] == [31] * limits.MEMBERS_PER_GROUP
        reset = partial(long_work.forget, service, "cd:rate:*")
        at_once = [(number, month) for number in range(_AT_ONCE)]
        return {
            "a month": long_work.time_alone(service, 0, month, reset),
            "seven days": long_work.time_alone(service, 0, week, reset),
            "longest wait during 10 month's boards": long_work.longest_wait(
                service, at_once, reset
            ),
        }
