"""What an analysis costs, and how long other requests wait meanwhile."""

from functools import partial
from itertools import count
from random import Random

from cipherday.rules.daily.game import Game, Joker, Mode, Status
from tests.bench import long_work, population
from tests.bench.coach_advice import TYPICAL_GAMES, WORST_GAMES
from tests.bench.rig import serving

_AT_ONCE = 32


def _request(service, number, played):
    """Stores a player who has finished this game, and gives their request for its analysis."""
    game = Game(
        id="",
        mode=Mode.DAILY,
        date=population.TODAY,
        status=Status.FINISHED,
        seconds=60,
        secret=played.secret,
        guesses=tuple(played.guesses),
        jokers=tuple(Joker(*joker) for joker in played.jokers),
        hard=played.hard,
    )
    population.add_players(service.redis.client, [number], population.player_fields(today=game))
    return number, f"/games/{population.todays_game(number).id}/analysis"


def _with_digits_renamed(played, step):
    """As much work as the game itself, under another cache key."""
    renaming = str.maketrans("0123456789", "".join(Random(step).sample("0123456789", 10)))
    guesses = [guess.translate(renaming) for guess in played.guesses]
    return played._replace(secret=played.secret.translate(renaming), guesses=guesses)


def measure():
    games = [TYPICAL_GAMES[-1], WORST_GAMES[0]]
    games += [_with_digits_renamed(game, step) for step in range(8) for game in TYPICAL_GAMES]
    with serving(**long_work.SETTINGS) as service:
        typical, worst, *others = (_request(service, *numbered) for numbered in enumerate(games))
        rounds = count()

        def reset():
            """Each round meets games that the worker has not analysed."""
            step = next(rounds)
            for number, game in enumerate(games):
                _request(service, number, _with_digits_renamed(game, step))
            long_work.forget(service, "cd:rate:*")

        alone = partial(long_work.time_alone, service, reset=reset)
        wait = partial(long_work.longest_wait, service, reset=reset)
        return {
            "a game of six rows": alone(*typical),
            "the worst game found": alone(*worst),
            "longest wait during 32 different analyses": wait(others[:_AT_ONCE]),
            "longest wait during 32 of the worst game": wait([worst] * _AT_ONCE),
        }
