import pytest

from tests.support.client import misses, refused

TODAY = "2027-03-01"
WORKED_GAME = ["01234", "56789", "30757", "73075", "75370"]


def test_the_worked_game(live, player):
    game = player.guess(player.challenge("75370"), WORKED_GAME[0])
    assert (game["status"], game["tries_left"], game["solution"]) == ("playing", 5, None)
    assert game["started_at"] == "2027-03-01T08:00:00Z"
    live.clock.advance(150)
    game = player.guess(game, *WORKED_GAME[1:])
    assert [" ".join(row["colours"]) for row in game["guesses"]] == [
        "orange grey grey orange grey",
        "orange grey orange grey grey",
        "orange orange orange orange orange",
        "green orange orange green orange",
        "green green green green green",
    ]
    assert (game["status"], game["result"], game["solution"]) == ("finished", "won", "75370")
    assert game["score"] == {
        "total": 520,
        "performance": 520,
        "time": 0,
        "jokers": 0,
        "seconds": 150,
    }
    rows = player.get(f"/games/{game['id']}/analysis")["rows"]
    assert [row["candidates_after"] for row in rows] == [2513, 76, 6, 1, 1]


def test_leading_zeros_stay(player):
    game = player.guess(player.challenge("00712"), "00001", "00712")
    assert [row["guess"] for row in game["guesses"]] == ["00001", "00712"]
    assert game["solution"] == "00712"


def test_starting_again_gives_the_same_game(live, player):
    first = player.send("POST", "/games")
    won = player.guess(first.json(), live.daily_code(TODAY))
    again = player.send("POST", "/games", {"hard": True})
    assert (first.status_code, again.status_code, again.json()) == (201, 200, won)
    assert first.headers["Location"] == f"/api/v1/games/{won['id']}"
    assert player.get("/me/stats")["played"] == 1


def test_reading_the_help_is_not_on_the_clock(live, player):
    game = player.challenge("75370")
    live.clock.advance(600)
    player.guess(game, "01234")
    live.clock.advance(90)
    assert player.guess(game, "75370")["score"]["seconds"] == 90


def test_a_loss_then_free_play_then_the_solution(live, player):
    secret = live.daily_code(TODAY)
    game = player.guess(player.start(), *misses(secret))
    assert (game["status"], game["result"], game["solution"]) == ("out_of_tries", "lost", None)
    stats = player.get("/me/stats")
    assert player.post(f"/games/{game['id']}/free-play")["moves"] == ["guess", "joker", "reveal"]
    assert player.post(f"/games/{game['id']}/jokers")["score"] == game["score"]
    assert player.post(f"/games/{game['id']}/reveal")["solution"] == secret
    assert player.reread(game)["solution"] == secret
    assert player.get("/me/stats") == stats


def test_nothing_holds_the_secret_before_the_end(live, player):
    secret = live.daily_code(TODAY)
    logged = len(live.log())
    game = player.guess(player.start(), *misses(secret))
    player.post(f"/games/{game['id']}/free-play")
    paths = ["/me", "/me/export", "/me/history", "/me/stats", "/puzzle", "/games"]
    paths += [f"/games/{game['id']}", f"/games/{game['id']}/analysis", "/me/calendar?month=2027-03"]
    for reply in (player.send("GET", path) for path in paths):
        del reply.headers["X-Request-Id"]
        assert secret not in f"{reply.headers.raw}{reply.text}"
    assert f'"{secret}"' not in live.log()[logged:]


@pytest.mark.parametrize(
    ("guess", "status", "code", "words"),
    [
        (75370, 422, "invalid_field", "not a number"),
        (None, 422, "invalid_field", "null"),
        ("7537", 422, "wrong_length", "has 4"),
        ("7537O", 422, "not_a_digit", "digit 0"),
        ("0-1-2-3-4", 409, "repeated_guess", "already"),
    ],
)
def test_a_refused_guess_names_the_cause_and_costs_no_try(player, guess, status, code, words):
    game = player.guess(player.challenge("75370"), "01234")
    with refused(status, code) as caught:
        player.guess(game, guess)
    assert words in caught[0].detail
    assert caught[0].pointers == (["/guess"] if status == 422 else [])
    assert player.reread(game) == game


def test_a_joker_locks_its_digit_and_costs_60(player):
    game = player.post(f"/games/{player.challenge('75370')['id']}/jokers")
    (joker,) = game["jokers"]
    assert joker["digit"] == "75370"[joker["position"]]
    with refused(409, "joker_conflict"):
        player.guess(game, "11111")
    assert player.guess(game, "75370")["score"]["total"] == 940


@pytest.mark.parametrize("mode", ["daily", "practice"])
def test_a_game_is_its_players_alone(live, player, mode):
    game, other = player.start(mode=mode), live.player()
    other.start(mode=mode)
    with refused(404, "game_not_found"):
        other.guess(game, "01234")


class TestIdempotencyKey:
    def test_a_repeat_is_applied_once_and_gives_the_current_state(self, player):
        game = player.challenge("75370")
        player.guess(game, "01234", key="first")
        current = player.guess(game, "56789")
        assert player.guess(game, "01234", key='"first"') == current

    def test_a_repeated_joker_is_one_joker(self, player):
        path = f"/games/{player.start()['id']}/jokers"
        assert player.post(path, key="j") == player.post(path, {}, key="j")

    def test_the_same_key_with_another_request_is_refused(self, player):
        game = player.guess(player.challenge("75370"), "01234", key="k")
        with refused(422, "idempotency_key_reused"):
            player.guess(game, "56789", key="k")
        with refused(422, "idempotency_key_reused"):
            player.post(f"/games/{game['id']}/jokers", key="k")
        assert player.reread(game) == game

    def test_a_refusal_does_not_use_up_its_key(self, player):
        game = player.challenge("75370")
        with refused(422, "wrong_length"):
            player.guess(game, "0123", key="k")
        assert player.guess(game, "01234", key="k")["tries_left"] == 5

    @pytest.mark.parametrize(
        ("path", "body"),
        [
            ("/games", {"mode": "practice"}),
            ("/challenges", {"code": "75370"}),
            ("/groups", {"name": "Night shift"}),
            ("/rooms", {}),
        ],
    )
    def test_a_repeat_creates_one_thing(self, player, path, body):
        first = player.post(path, body, key="k")
        assert player.post(path, body, key="k") == first
        assert player.post(path, body, key="other")["id"] != first["id"]


class TestPuzzle:
    @pytest.mark.parametrize(
        ("now", "zone", "day", "next_at"),
        [
            ("2027-03-27T23:00Z", "Europe/Paris", "2027-03-28", "2027-03-28T22:00:00Z"),
            ("2027-03-28T22:00Z", "Europe/Paris", "2027-03-29", "2027-03-29T22:00:00Z"),
            ("2027-04-29T21:59Z", "Africa/Cairo", "2027-04-29", "2027-04-29T22:00:00Z"),
            ("2027-04-29T22:00Z", "Africa/Cairo", "2027-04-30", "2027-04-30T21:00:00Z"),
        ],
    )
    def test_it_turns_at_local_midnight(self, live, now, zone, day, next_at):
        live.clock.set(now)
        puzzle = live.client().get("/puzzle", timezone=zone)
        assert (puzzle["date"], puzzle["next_at"]) == (day, next_at)
        assert live.player(timezone=zone).start()["date"] == day

    def test_number_1_is_the_first_of_2026(self, live):
        live.clock.set("2026-01-01T00:00Z")
        assert live.client().get("/puzzle")["number"] == 1

    @pytest.mark.parametrize(
        ("typed", "zone"),
        [
            ("europe/paris", "Europe/Paris"),
            (" Europe/Paris ", "Europe/Paris"),
            ("Asia/Calcutta", "Asia/Calcutta"),
            ("America/New York", "America/New_York"),
        ],
    )
    def test_zones_are_read_as_typed(self, live, typed, zone):
        assert live.client().get("/puzzle", timezone=typed)["timezone"] == zone
        assert live.player(timezone=typed).get("/me")["timezone"] == zone

    @pytest.mark.parametrize(
        ("typed", "near"),
        [
            ("Paris", "Europe/Paris"),
            ("Europe/Pariss", "Europe/Paris"),
            ("UTC+2", "Etc/GMT-2"),
            ("America", None),
            ("", None),
            ("localtime", None),
            ("Factory", None),
            ("../" * 300, None),
        ],
    )
    def test_other_zones_are_refused_with_the_form_and_a_near_match(self, live, typed, near):
        with refused(422, "unknown_timezone") as caught:
            live.client().get("/puzzle", timezone=typed)
        assert "Area/City" in caught[0].detail
        assert caught[0].problem.get("params", {}).get("suggestion") == near

    def test_every_zone_has_the_same_code_for_a_date(self, live):
        live.clock.set("2027-03-01T12:00Z")
        for zone in ("America/New_York", "America/Los_Angeles"):
            player = live.player(timezone=zone)
            assert player.guess(player.start(), live.daily_code(TODAY))["result"] == "won"
