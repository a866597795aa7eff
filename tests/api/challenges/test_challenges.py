import pytest
from msgspec import json

from cipherday import limits
from cipherday.rules.daily.scoring import Outcome
from cipherday.store.challenges import Answer
from tests.bench import population
from tests.support.client import misses, refused

CODE = "75370"


@pytest.fixture
def challenge(player):
    return player.post("/challenges", {"code": CODE})


def answer(friend, challenge, *guesses, **options):
    return friend.guess(
        friend.start(mode="challenge", challenge=challenge["id"], **options), *guesses
    )


def results(maker):
    listed = maker.get("/challenges")["challenges"][0]
    return [(each["name"], each["result"], each["tries"]) for each in listed["results"]]


def stored(live, challenge):
    return live.redis.client.hget(f"cd:challenge:{{{challenge['id']}}}", "value").decode()


def test_the_maker_finds_their_links_and_results(live, player, challenge):
    lost = answer(live.player(name="Lost"), challenge, *misses(CODE))
    answer(live.player(name="Halfway"), challenge, "11111")
    winner = live.player(name="Before")
    answer(winner, challenge, "11111", CODE, hard=True)
    winner.patch("/me", {"name": "Won"})
    answer(player, challenge, CODE)
    assert results(player) == [("Won", "won", 2), ("Lost", "lost", 6)]

    later = player.post("/challenges", {"code": "00000"})
    newest, listed = player.get("/challenges")["challenges"]
    assert newest == {**later, "code": "00000", "result_count": 0, "results": []}
    assert (listed["url"], listed["result_count"]) == (challenge["url"], 2)
    assert [(each["score"], each["hard"]) for each in listed["results"]] == [
        (960, True),
        (lost["score"]["total"], False),
    ]


def test_a_link_is_recognised_by_its_maker_and_tells_others_nothing(live, player, challenge):
    path, friend = f"/challenges/{challenge['id']}", live.player()
    answer(friend, challenge, CODE)
    assert friend.get(path) == challenge | {
        "is_yours": False,
        "is_full": False,
        "has_your_result": True,
        "results": [],
    }
    assert friend.get("/challenges") == {"challenges": []}
    own = player.get(path)
    assert (own["is_yours"], own["results"][0]["player_id"]) == (True, friend.id)


def test_a_half_played_one_can_be_found_again(live, challenge):
    friend = live.player()
    game = answer(friend, challenge, "11111")
    assert friend.get("/games") == {"games": [game]}


def test_a_result_outlives_its_game_and_goes_with_its_player(live, player, challenge):
    friend = live.player(name="A")
    answer(friend, challenge, *misses(CODE))
    for _ in range(limits.UNDATED_GAMES_PER_PLAYER - 1):
        friend.start(mode="practice")
    friend.guess(friend.challenge("00000"), "00000")
    # The first game has made way, so the code can be played again, now that it is known.
    assert answer(friend, challenge, CODE)["result"] == "won"
    assert results(player) == [("A", "lost", 6)]
    (exported,) = friend.get("/me/export")["challenge_results"]
    assert (exported["challenge"], exported["result"]) == (challenge["id"], "lost")

    assert friend.id in stored(live, challenge)
    friend.delete("/me")
    assert friend.id not in stored(live, challenge)
    assert results(player) == []


def test_the_list_has_the_best_ten_and_the_challenge_has_all(live, player, challenge):
    for tries in [3] * 10 + [1]:
        answer(live.player(), challenge, *misses(CODE, tries - 1), CODE)
    assert [tries for _, _, tries in results(player)] == [1] + [3] * 9
    assert len(player.get(f"/challenges/{challenge['id']}")["results"]) == 11


def test_a_result_does_not_prolong_it(live, player, challenge):
    live.clock.advance(limits.CHALLENGE_LIFETIME - limits.HOUR)
    answer(live.player(), challenge, CODE)
    assert 0 < live.redis.client.ttl(f"cd:challenge:{{{challenge['id']}}}") <= limits.HOUR
    live.clock.advance(2 * limits.HOUR)
    assert player.get("/challenges") == {"challenges": []}
    with refused(404, "challenge_not_found"):
        player.get(f"/challenges/{challenge['id']}")


def test_it_keeps_200_results_and_reading_so_many_is_rate_limited(live, player, challenge):
    numbers, redis = range(limits.RESULTS_PER_CHALLENGE - 1), live.redis.client
    population.add_players(redis, numbers, population.player_fields())
    answers = [Answer(population.player_id(n), Outcome(False, 6, 5, 100), False) for n in numbers]
    key = f"cd:challenge:{{{challenge['id']}}}"
    redis.hset(
        key, "value", json.encode(json.decode(stored(live, challenge)) | {"answers": answers})
    )
    last, late = live.player(), live.player()
    assert [answer(friend, challenge, CODE)["result"] for friend in (last, late)] == ["won"] * 2
    told = [friend.get(f"/challenges/{challenge['id']}") for friend in (last, late)]
    assert [(each["is_full"], each["has_your_result"]) for each in told] == [
        (True, True),
        (True, False),
    ]
    # The manual's 12 KB, less a day's receipts.
    assert len(stored(live, challenge)) < 9_500

    for _ in range(limits.LONG_LISTS.allowed - 1):
        player.http.get(f"/api/v1/challenges/{challenge['id']}", headers=player.headers)
    listed = player.get(f"/challenges/{challenge['id']}")["results"]
    assert (len(listed), listed[0]["player_id"], listed[1]["score"]) == (200, last.id, 100)
    with refused(429, "rate_limited"):
        player.get(f"/challenges/{challenge['id']}")
