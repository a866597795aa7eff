"""Memory: Redis's for each game and player, and the service's own under load."""

import threading

import psutil

from tests.bench import population
from tests.bench.rig import Guessing, serving
from tests.bench.streams import holding_streams


def _bytes_per_player(redis, days_of_history, players):
    redis.flushall()
    before = _used(redis)
    population.add_players(redis, range(players), population.player_fields(days_of_history))
    return (_used(redis) - before) / players


def _used(redis):
    memory = redis.info("memory")
    return memory["used_memory"] - memory["mem_aof_buffer"] - memory["mem_clients_normal"]


def of_redis():
    with serving() as service:
        new, regular = (_bytes_per_player(service.redis.client, days, 5000) for days in (1, 365))
    return {
        "bytes per finished game in a year's history, all of the player included": regular / 365,
        "bytes per player with one finished game": new,
        "bytes per player with a year": regular,
    }


def of_the_service():
    with serving() as service, holding_streams(service, 1000):
        processes = [psutil.Process(service.process.pid), *service.workers()]
        redis = psutil.Process(service.redis.process.pid)
        guessing, samples, done = Guessing(service), [], threading.Event()

        def sample():
            while not done.wait(0.25):
                samples.append([process.memory_info().rss / 1e6 for process in (*processes, redis)])

        threading.Thread(target=sample, daemon=True).start()
        guessing.guesses()
        # Each worker loads the coach, the pages and the reference too.
        for number in range(10):
            client, close = service.client(population.token(number)), {"Connection": "close"}
            client.call(
                "GET", f"/games/{population.todays_game(number).id}/analysis", headers=close
            )
            for path in ("/", "/openapi.json"):
                service.http.get(path, headers=close)
        for _ in range(9):
            guessing.guesses()
        done.set()
        proportional = sum(process.memory_full_info().pss for process in processes) / 1e6
    return {
        "peak resident MB, master and workers": max(sum(sizes[:-1]) for sizes in samples),
        "peak resident MB, with Redis": max(map(sum, samples)),
        "MB of master and workers at the end, counting shared pages once": proportional,
    }
