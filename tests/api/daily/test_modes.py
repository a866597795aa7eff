import pytest

from cipherday import limits
from cipherday.rules.daily.days import seeded_code
from tests.support.client import misses, refused


def test_no_other_mode_touches_statistics(live, player):
    before = player.get("/me/stats")
    won = [
        player.guess(
            player.start(mode="archive", date="2026-01-01"), live.daily_code("2026-01-01")
        ),
        player.guess(player.start(mode="practice", seed="7"), seeded_code("7")),
        player.guess(player.challenge("75370"), "75370"),
    ]
    assert [game["result"] for game in won] == ["won"] * 3
    assert player.get("/me/stats") == before
    assert player.get("/puzzle/results", date="2026-01-01")["played"] == 0


@pytest.mark.parametrize("day", ["2025-12-31", "2027-03-01", "2027-03-02"])
def test_the_archive_has_earlier_dates_only(player, day):
    with refused(422, "date_out_of_range"):
        player.start(mode="archive", date=day)


def test_the_archive_gives_back_a_daily_game_already_played(live, player):
    won = player.guess(player.start(), live.daily_code("2027-03-01"))
    live.clock.advance(5 * limits.DAY)
    assert player.start(mode="archive", date="2027-03-01") == won


@pytest.mark.parametrize(
    ("body", "code", "pointer"),
    [
        ({"seed": "7"}, "wrong_mode", "/seed"),
        ({"mode": "practice", "date": "2026-05-01"}, "wrong_mode", "/date"),
        ({"date": "2026-05-01"}, "not_today", "/date"),
        ({"mode": "archive"}, "invalid_field", "/date"),
        ({"mode": "archive", "date": "2026-02-30"}, "invalid_field", "/date"),
        ({"mode": "archive", "date": "9999-12-31"}, "year_out_of_range", "/date"),
        ({"mode": "challenge"}, "invalid_field", "/challenge"),
        ({"mode": "weekly"}, "invalid_field", "/mode"),
        ({"mode": "practice", "seed": True}, "invalid_field", "/seed"),
        ({"mode": "practice", "seed": "s" * 101}, "text_too_long", "/seed"),
        ({"hard": "yes"}, "invalid_field", "/hard"),
    ],
)
def test_a_start_that_makes_no_sense_names_its_field(player, body, code, pointer):
    with refused(422, code) as caught:
        player.start(**body)
    assert caught[0].pointers == [pointer]


@pytest.mark.parametrize("seed", ["2027-03-01", "daily:2027-03-01", 425])
def test_a_seed_is_repeatable_without_the_servers_secret(player, seed):
    game = player.guess(player.start(mode="practice", seed=seed), seeded_code(str(seed)))
    assert game["result"] == "won"


def test_a_challenge_is_one_game_per_player_until_it_expires(live, player):
    challenge = live.player().post("/challenges", {"code": "7 5 3 7 0"})
    assert challenge["url"] == f"{live.url}/?challenge={challenge['id']}"
    game = player.guess(player.start(mode="challenge", challenge=challenge["url"]), "01234")
    live.clock.advance(limits.CHALLENGE_LIFETIME + 1)
    assert player.start(mode="challenge", challenge=challenge["id"]) == game
    assert player.guess(game, "75370")["result"] == "won"
    with refused(404, "challenge_not_found"):
        live.player().start(mode="challenge", challenge=challenge["id"])


def test_hard_mode_is_chosen_before_the_first_move_and_can_be_given_up(player):
    game = player.patch(f"/games/{player.challenge('75370')['id']}", {"hard": True})
    player.guess(game, "01234")
    with refused(409, "hard_mode_missing"):
        player.guess(game, "56789")
    assert not player.patch(f"/games/{game['id']}", {"hard": False})["hard"]
    with refused(409, "game_started"):
        player.patch(f"/games/{game['id']}", {"hard": True})
    assert player.guess(game, "56789", "75370")["share"].startswith("Cipherday challenge 3/6 ·")


def test_history_is_paged_and_the_calendar_shows_unfinished_games_too(live, player):
    dates = ["2027-02-28", "2027-02-01", "2026-12-31", "2026-01-01"]
    for day in dates:
        player.guess(player.start(mode="archive", date=day), live.daily_code(day))
    player.start(mode="archive", date="2027-02-14")
    first = player.get("/me/history", limit=3)
    last = player.get("/me/history", limit=3, before=first["next_before"])
    assert [game["date"] for game in first["games"] + last["games"]] == dates
    assert last["next_before"] is None
    days = player.get("/me/calendar", month="2027-02")["days"]
    assert [(day["date"][-2:], day["score"]) for day in days] == [
        ("01", 1000),
        ("14", None),
        ("28", 1000),
    ]


def test_everyones_results_count_each_daily_game_once(live):
    secret = live.daily_code("2027-03-01")
    totals = []
    for guesses in ([secret], [*misses(secret, 2), secret], misses(secret)):
        player = live.player()
        game = player.guess(player.start(), *guesses[:-1])
        player.guess(game, guesses[-1], key="last")
        totals.append(player.guess(game, guesses[-1], key="last")["score"]["total"])
    assert live.client().get("/puzzle/results", date="2027-03-01") == {
        "date": "2027-03-01",
        "played": 3,
        "won": 2,
        "distribution": [1, 0, 1, 0, 0, 0],
        "average_score": round(sum(totals) / 3, 1),
    }


class TestCoach:
    def test_it_waits_for_the_end_of_the_game(self, player):
        game = player.guess(player.challenge("75370"), *misses("75370"))
        with refused(409, "game_not_finished"):
            player.get(f"/games/{game['id']}/analysis")

    def test_it_counts_a_joker_from_when_it_was_taken(self, player):
        game = player.guess(player.challenge("75370"), "11111")
        player.post(f"/games/{game['id']}/jokers")
        player.guess(game, "75370")
        rows = player.get(f"/games/{game['id']}/analysis")["rows"]
        assert (rows[0]["candidates_after"], rows[1]["candidates_before"]) == (9**5, 9**4)
        (joker,) = rows[1]["jokers"]
        assert (joker["candidates_before"], joker["candidates_after"]) == (9**5, 9**4)
        assert (rows[0]["reason"], rows[0]["played"]["most_left"]) == ("narrower", 9**5)

    def test_new_analyses_are_rate_limited_and_cached_ones_are_not(self, player):
        def finished(number):
            game = player.start(mode="practice", seed=number)
            return f"/games/{player.guess(game, seeded_code(str(number)))['id']}/analysis"

        paths = [finished(number) for number in range(limits.ANALYSES.allowed + 1)]
        analyses = [player.get(path) for path in paths[:-1]]
        with refused(429, "rate_limited"):
            player.get(paths[-1])
        assert player.get(paths[0]) == analyses[0]


class TestHardModeSetting:
    def test_games_without_a_move_follow_it(self, player):
        waiting = [player.start(), player.start(mode="practice"), player.challenge("75370")]
        waiting.append(player.start(mode="archive", date="2026-01-01"))
        begun = player.post(
            f"/games/{player.start(mode='archive', date='2026-01-02')['id']}/jokers"
        )
        for hard in (True, False):
            assert player.patch("/me", {"hard": hard})["hard"] is hard
            assert list(map(player.reread, waiting)) == [game | {"hard": hard} for game in waiting]
            assert player.reread(begun) == begun

    def test_a_new_game_takes_it_unless_told_otherwise(self, player):
        player.patch("/me", {"hard": True})
        assert player.start()["hard"]
        assert not player.start(mode="practice", hard=False)["hard"]


class TestOpenGames:
    def test_yesterdays_game_is_listed_until_it_stops_counting(self, live, player):
        live.clock.set("2027-02-28T23:50Z")
        late = player.guess(player.start(), *misses(live.daily_code("2027-02-28"), 2))
        player.start(mode="archive", date="2027-02-27")
        live.clock.set("2027-03-01T00:02Z")
        today = player.start()
        assert player.get("/me/open-games")["games"] == [
            today | {"counts_until": "2027-03-02T03:00:00Z"},
            late | {"counts_until": "2027-03-01T03:00:00Z"},
        ]
        live.clock.set("2027-03-01T03:00:01Z")
        player.guess(today, live.daily_code("2027-03-01"))
        assert player.get("/me/open-games") == {"games": []}

    @pytest.mark.parametrize("zones", [("Etc/GMT+12", "Etc/GMT-14"), ("Etc/GMT-14", "Etc/GMT+12")])
    def test_the_longest_journey_loses_no_game(self, live, player, zones):
        live.clock.set("2027-03-01T11:00Z")
        player.patch("/me", {"timezone": zones[0]})
        game = player.start()
        player.patch("/me", {"timezone": zones[1]})
        assert [each["id"] for each in player.get("/me/open-games")["games"]] == [game["id"]]


def test_the_calendar_tells_a_day_that_was_only_opened(player):
    games = [player.start(mode="archive", date=f"2026-01-0{day}") for day in (1, 2)]
    player.post(f"/games/{games[1]['id']}/jokers")
    days = player.get("/me/calendar", month="2026-01")["days"]
    assert [(day["is_started"], day["tries"]) for day in days] == [(False, 0), (True, 0)]
