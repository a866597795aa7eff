"""Stored guesses a second: against the floor, and as the data grows."""

import sys

from tests.bench import floor, population
from tests.bench.rig import (
    Guessing,
    alternate,
    ratio,
    serving,
    serving_on_the_stock_worker,
    typical,
    wrk,
)


def against_the_floor():
    return _compare(serving([sys.executable, "-P", floor.__file__]), serving())


def against_the_floor_on_the_stock_worker():
    factories = ("tests.bench.floor:create_app", "cipherday.app:create_app")
    return _compare(*map(serving_on_the_stock_worker, factories))


def _compare(serving_the_floor, serving_the_product):
    with serving_the_floor as bare, serving_the_product as service:
        pairs = alternate(lambda: wrk(bare), Guessing(service).guesses)
    bare_runs, ours = zip(*pairs, strict=True)
    return {
        "share of the floor's rate": ratio(pairs),
        "p99 against the floor's": ratio(pairs, "p99_ms"),
        "guesses": typical(ours),
        "floor": typical(bare_runs),
    }


def against_itself():
    with serving() as one, serving() as another:
        pairs = alternate(Guessing(one).guesses, Guessing(another).guesses)
    return {"guess rate of one of two identical services against the other": ratio(pairs)}


def with_ten_years_of_history():
    players = range(2000)
    with serving() as one, serving() as another:
        new, old = Guessing(one, players), Guessing(another, players, days_of_history=3652)
        return {
            "cost of a guess against none": 1 / ratio(alternate(new.guesses, old.guesses)),
            "cost of statistics against none": 1 / ratio(alternate(new.statistics, old.statistics)),
        }


def with_a_million_players():
    with serving() as one, serving() as another:
        population.add_players(another.redis.client, range(1_000_000), population.player_fields())
        spread = range(0, 1_000_000, 20)
        pairs = alternate(Guessing(one).guesses, Guessing(another, spread).guesses)
    return {"guess rate against 10,000 players": ratio(pairs)}
