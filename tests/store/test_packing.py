from datetime import date
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from cipherday.rules.daily import moves
from cipherday.rules.daily.game import Game, Joker, Mode, Status
from cipherday.rules.daily.scoring import outcome
from cipherday.store.players import packing

codes = st.integers(0, 99_999).map("{:05d}".format)


@st.composite
def games(draw):
    status = draw(st.sampled_from(Status))
    is_playing = status is Status.PLAYING
    jokers = st.builds(Joker, st.integers(0, 99), st.integers(0, 4))
    return Game(
        id="g",
        mode=draw(st.sampled_from(Mode)),
        secret=draw(codes),
        date=date(2027, 3, draw(st.integers(1, 31))),
        hard=draw(st.booleans()),
        status=status,
        guesses=tuple(draw(st.lists(codes, max_size=100))),
        jokers=tuple(draw(st.lists(jokers, max_size=5))),
        started_ms=draw(st.none() | st.integers(1, 4 * 10**12)),
        seconds=None if is_playing else draw(st.integers(0, 10**9)),
        counts_until=draw(st.none() | st.integers(1, 4 * 10**9)) if is_playing else None,
    )


@given(st.lists(games(), max_size=12))
def test_a_page_gives_back_the_last_game_saved_for_each_day(saved):
    page = b""
    for game in saved:
        page = packing.with_record(page, packing.pack(game))
    latest = {game.date: game for game in saved}
    assert sorted(day for day, _ in packing.records(page)) == sorted(day.day for day in latest)
    for day, game in latest.items():
        assert packing.unpack(packing.find_record(page, day.day), "g", day, None) == game


def played_at_random(day, random):
    """Stops anywhere, up to a few rows of free play."""
    mode = random.choice([Mode.DAILY, Mode.DAILY, Mode.ARCHIVE])
    game, now = Game(id="g", mode=mode, date=date(2027, 3, day), secret="75370"), 10**9
    while (open_moves := moves.open_moves(game)) and random.random() < 0.95:
        now += random.randrange(100)
        if "free_play" in open_moves:
            game = random.choice([moves.enter_free_play, moves.reveal])(game)
        elif "joker" in open_moves and random.random() < 0.15:
            game = moves.take_joker(game, now, random)
        else:
            digits = random.choices("0357", k=5)
            for _, position in game.jokers:
                digits[position] = game.secret[position]
            guess = "".join(digits)
            is_solved = guess in game.guesses or random.random() < 0.1
            game = moves.guess(game, game.secret if is_solved else guess, now)
    return game


@given(st.integers(0, 10**6))
def test_the_outcomes_read_from_a_page_are_those_of_its_counted_games(seed):
    random = Random(seed)
    month = [played_at_random(day, random) for day in range(1, 32)]
    page = b"".join(map(packing.pack, month))
    expected = [outcome(game) for game in month[4:20] if game.is_counted]
    assert packing.counted_outcomes(page, range(5, 21)) == expected
