import pytest

from tests.support.client import misses


@pytest.fixture
def win(live):
    def win_at(player, now, game=None):
        live.clock.set(now)
        game = game or player.start()
        return player.guess(game, live.daily_code(game["date"]))

    return win_at


def streaks(player):
    stats = player.get("/me/stats")
    return stats["current_streak"], stats["best_streak"]


def test_a_game_across_midnight_counts_for_its_first_date(live, player, win):
    live.clock.set("2027-03-01T23:58Z")
    game = player.guess(player.start(), misses(live.daily_code("2027-03-01"))[0])
    won = win(player, "2027-03-02T00:02Z", game)
    assert (won["mode"], won["date"], won["score"]["seconds"]) == ("daily", "2027-03-01", 240)
    assert win(player, "2027-03-02T00:03Z")["date"] == "2027-03-02"
    assert streaks(player) == (2, 2)


def test_dates_make_a_streak_and_hours_do_not(player, win):
    win(player, "2027-03-01T00:01Z")
    win(player, "2027-03-02T23:59Z")
    assert streaks(player) == (2, 2)


@pytest.mark.parametrize(
    ("now", "mode", "played"),
    [("2027-03-02T03:00:00Z", "daily", 1), ("2027-03-02T03:00:01Z", "archive", 0)],
)
def test_the_grace_lasts_three_hours(player, win, now, mode, played):
    won = win(player, now, player.start())
    assert (won["mode"], won["result"]) == (mode, "won")
    assert player.get("/me/stats")["played"] == played


def test_yesterday_finished_after_today_joins_the_streak(live, player, win):
    win(player, "2027-02-28T12:00Z")
    live.clock.set("2027-03-01T23:00Z")
    yesterday = player.start()
    win(player, "2027-03-02T01:00Z")
    assert streaks(player) == (1, 1)
    win(player, "2027-03-02T02:00Z", yesterday)
    assert streaks(player) == (3, 3)


def test_a_skipped_day_ends_a_streak(live, player, win):
    win(player, "2027-03-01T12:00Z")
    win(player, "2027-03-02T12:00Z")
    live.clock.set("2027-03-03T23:59:59Z")
    assert streaks(player) == (2, 2)
    live.clock.advance(1)
    assert streaks(player) == (0, 2)
    win(player, "2027-03-04T12:00Z")
    assert streaks(player) == (1, 2)


def test_a_loss_ends_it_at_once_and_a_solve_on_try_7_changes_nothing(live, player, win):
    win(player, "2027-03-01T12:00Z")
    live.clock.set("2027-03-02T12:00Z")
    game = player.guess(player.start(), *misses(live.daily_code("2027-03-02")))
    stats = player.get("/me/stats")
    assert stats == {
        "played": 2,
        "won": 1,
        "current_streak": 0,
        "best_streak": 1,
        "distribution": [1, 0, 0, 0, 0, 0],
        "average_score": (1000 + game["score"]["total"]) / 2,
        "best_score": 1000,
    }
    player.post(f"/games/{game['id']}/free-play")
    assert win(player, "2027-03-02T12:01Z", game)["result"] == "lost"
    assert player.get("/me/stats") == stats


def test_flying_west_never_replays_a_date(live, win):
    player = live.player(timezone="Asia/Tokyo")
    first = win(player, "2027-03-01T03:00Z")
    win(player, "2027-03-01T16:00Z")
    player.patch("/me", {"timezone": "America/Los_Angeles"})
    assert player.start() == first
    assert streaks(player) == (2, 2)
    win(player, "2027-03-03T20:00Z")
    assert streaks(player) == (3, 3)


def test_flying_east_keeps_the_game_under_way(live, win):
    player = live.player(timezone="America/Los_Angeles")
    live.clock.set("2027-03-01T20:00Z")
    begun = player.start()
    player.patch("/me", {"timezone": "Asia/Tokyo"})
    assert win(player, "2027-03-02T05:00Z")["date"] == "2027-03-02"
    assert win(player, "2027-03-02T06:00Z", begun)["mode"] == "daily"
    assert streaks(player) == (2, 2)


def test_a_clock_change_costs_no_day(live, win):
    player = live.player(timezone="Europe/Paris")
    for now in ("2027-03-27T23:59+01:00", "2027-03-28T23:59+02:00", "2027-03-29T00:00+02:00"):
        win(player, now)
    assert streaks(player) == (3, 3)
