from cipherday import limits
from cipherday.rules.daily.days import seeded_code
from tests.support.client import refused


def test_requests_per_player(launch):
    service = launch(CIPHERDAY_RATE_LIMIT=5)
    player, other = service.player(), service.player()
    for _ in range(10):
        with refused(401, "no_session"):
            service.client(f"{player.id}.{'0' * 40}").get("/me")
    game = player.guess(player.challenge("75370"), "00001", "00002", "00003")
    with refused(429, "rate_limited") as caught:
        player.guess(game, "00004")
    assert 1 <= int(caught[0].headers["Retry-After"]) <= 60
    assert other.get("/me")["id"] == other.id
    service.redis.client.delete(f"cd:player:{{{player.id}}}:rate")
    assert player.reread(game) == game


def test_games_make_way_once_finished_or_abandoned(live, player):
    games = [player.start(mode="practice", seed=n) for n in range(limits.UNDATED_GAMES_PER_PLAYER)]
    with refused(429, "too_many_games"):
        player.start(mode="practice")
    player.guess(games[7], seeded_code("7"))
    player.start(mode="practice")
    live.clock.advance(limits.ABANDONED_AFTER)
    player.start(mode="practice")
    kept = [game["id"] for game in player.get("/games")["games"]]
    assert len(kept) == limits.UNDATED_GAMES_PER_PLAYER
    assert [game for game in games if game["id"] not in kept] == [games[0], games[7]]
    with refused(404, "game_not_found"):
        player.reread(games[0])


def test_rooms_make_way_once_left(live, player):
    rooms = [player.post("/rooms")["id"] for _ in range(limits.ROOMS_PER_PLAYER)]
    other = live.player().post("/rooms")["id"]
    with refused(429, "too_many_rooms"):
        player.post("/rooms")
    with refused(429, "too_many_rooms"):
        player.put(f"/rooms/{other}/seat", {"team": "white"})
    player.delete(f"/rooms/{rooms[7]}/membership")
    assert player.put(f"/rooms/{other}/seat", {"team": "white"})["you"]["team"] == "white"
    with refused(404, "room_not_found"):
        player.get(f"/rooms/{rooms[7]}")


def test_challenges_make_way_once_expired(live, player):
    for _ in range(limits.CHALLENGES_PER_PLAYER):
        player.post("/challenges", {"code": "75370"})
    with refused(429, "too_many_challenges") as caught:
        player.post("/challenges", {"code": "75370"})
    live.clock.advance(int(caught[0].headers["Retry-After"]))
    assert player.post("/challenges", {"code": "75370"})["id"]


def test_groups_make_way_once_left(player):
    groups = [player.post("/groups", {"name": "G"}) for _ in range(limits.GROUPS_PER_PLAYER)]
    with refused(422, "too_many_groups"):
        player.post("/groups", {"name": "G"})
    player.delete(f"/groups/{groups[0]['id']}/membership")
    assert player.post("/groups", {"name": "G"})["is_member"]
