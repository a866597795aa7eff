from collections import Counter
from datetime import date, datetime, timedelta
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cipherday.rules.daily import days, stats
from cipherday.usecases.players.timezones import ZONE_NAMES, zone


def test_the_day_turns_at_next_midnight_in_every_zone_over_a_year():
    assert len(ZONE_NAMES) > 590
    year = [date(2027, 1, 1) + timedelta(days=offset) for offset in range(365)]
    for name in ZONE_NAMES.values():
        home = zone(name)
        for day in year:
            end = days.end_of_day(day, home)
            around = [days.local_date(end + step, home) for step in (-3600, -1, 0, 3600)]
            assert around == [day, day, day + timedelta(days=1), day + timedelta(days=1)], name


@pytest.mark.parametrize(
    ("name", "day", "end", "hours"),
    [
        ("Europe/Paris", "2027-03-28", "2027-03-28T22:00Z", 23),
        ("Europe/Paris", "2027-10-31", "2027-10-31T23:00Z", 25),
        ("Africa/Cairo", "2027-04-29", "2027-04-29T22:00Z", 24),
        ("Africa/Cairo", "2027-04-30", "2027-04-30T21:00Z", 23),
    ],
)
def test_days_on_which_the_clocks_change(name, day, end, hours):
    day = date.fromisoformat(day)
    ends = [days.end_of_day(day - timedelta(days=back), zone(name)) for back in (0, 1)]
    assert ends[0] == datetime.fromisoformat(end).timestamp()
    assert ends[0] - ends[1] == hours * 3600


def test_codes_never_change_between_releases():
    assert days.daily_code(b"sixteen characters", date(2027, 3, 1)) == "57182"
    assert days.seeded_code("7") == "91799"


def test_daily_codes_use_every_digit_evenly_and_depend_on_the_secret():
    dates = [days.FIRST_DAY + timedelta(days=offset) for offset in range(5000)]
    codes = [days.daily_code(b"one", day) for day in dates]
    for position in range(5):
        counts = Counter(code[position] for code in codes)
        assert len(counts) == 10
        assert all(420 < count < 580 for count in counts.values())
    assert (
        sum(days.daily_code(b"two", day) == code for day, code in zip(dates, codes, strict=True))
        < 3
    )


@given(st.lists(st.tuples(st.sampled_from(["won", "won", "lost", None]), st.floats(0, 2.9))))
def test_streaks_match_a_recount_when_results_arrive_up_to_two_days_late(history):
    arrivals = sorted(enumerate(history), key=lambda entry: entry[0] + entry[1][1])
    totals = stats.Stats()
    for offset, (result, _) in arrivals:
        if result:
            day = days.FIRST_DAY + timedelta(days=offset)
            totals = stats.record(totals, day, 3 if result == "won" else None, 500)

    results = [result for result, _ in history]
    runs = [len(list(run)) for result, run in groupby(results) if result == "won"]
    recent = results[:-1] if results and results[-1] is None else results
    seen = stats.view(totals, days.FIRST_DAY + timedelta(days=len(results) - 1))
    assert seen["best_streak"] == max(runs, default=0)
    assert seen["current_streak"] == (runs[-1] if recent and recent[-1] == "won" else 0)
